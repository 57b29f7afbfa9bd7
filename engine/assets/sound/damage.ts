// The decoders are made for streams, so they skip a damaged or missing part without an error. These checks report it.
import type { OggPage } from 'codec-parser';
import { UserError } from '../../../common/errors.js';

/** What a file's header says about its audio. */
export interface DeclaredAudio {
  readonly channels: number;
  readonly seconds: number;
}

export function damaged(reason: string): UserError {
  return new UserError(`this sound file is damaged: ${reason}. Export it again.`);
}

/** A program that writes a WAV to a pipe cannot know its length, and gives one of at least this instead. */
const UNKNOWN_WAV_SIZE = 0x7fff0000;

/** Checks a WAV file. Returns it without its metadata chunks, because the decoder misreads one whose size is odd. */
export function checkWav(bytes: Buffer): DeclaredAudio & { readonly bare: Uint8Array } {
  let format: Buffer | undefined;
  for (let at = 12; at + 8 <= bytes.length; ) {
    const [name, size] = [bytes.toString('latin1', at, at + 4), bytes.readUInt32LE(at + 4)];
    if (name === 'fmt ') format = bytes.subarray(at, at + 8 + size);
    if (name === 'data' && format && format.length >= 24) {
      const present = bytes.length - at - 8;
      if (size > present && size < UNKNOWN_WAV_SIZE)
        throw damaged(`it ends after ${present} of its ${size} bytes of audio`);
      const bytesPerSecond = format.readUInt32LE(16);
      return {
        channels: format.readUInt16LE(10),
        seconds: bytesPerSecond && Math.min(size, present) / bytesPerSecond,
        // The decoder relies on `slice` to make a copy, which a Buffer's does not.
        bare: new Uint8Array(Buffer.concat([bytes.subarray(0, 12), format, bytes.subarray(at)])),
      };
    }
    at += 8 + size + (size % 2);
  }
  throw damaged('its header is incomplete');
}

/** Checks that the pages of an Ogg file are one Vorbis stream, and that all of them are there and intact. */
export function checkOgg(pages: readonly OggPage[]): DeclaredAudio {
  if (pages[0] && Buffer.from(pages[0].data).toString('latin1', 1, 7) !== 'vorbis')
    throw new UserError('this Ogg file holds Opus or another codec, not Vorbis. Export it as Ogg Vorbis.');
  if (pages.slice(1).some((page) => page.isFirstPage))
    throw new UserError('this Ogg file holds several streams. Export it as a single one.');
  const isIntact = (page: OggPage, at: number): boolean =>
    page.pageSequenceNumber === at && page.crc32 === oggChecksum(page.rawData);
  if (!pages.at(-1)?.isLastPage || !pages.every(isIntact)) throw damaged('a part of it is missing or corrupt');
  const channels = pages.find(({ codecFrames }) => codecFrames.length > 0)?.codecFrames[0]?.header.channels ?? 0;
  return { channels, seconds: pages.at(-1)!.totalDuration / 1000 };
}

/** Ogg's own variant of CRC-32, which counts the page's checksum field as zeros. */
function oggChecksum(page: Uint8Array): number {
  let crc = 0;
  for (let at = 0; at < page.length; at++) {
    if (at < 22 || at >= 26) crc ^= page[at]! << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ ((crc >> 31) & 0x04c11db7);
  }
  return crc;
}

/** The encoder's delay and padding fill up to this many of an MP3's frames, and the decoder removes them. */
const MP3_PADDING_FRAMES = 4;

/** Returns the fewest samples that an intact MP3 holds, if its first frame has a Xing header that counts its frames. */
export function mp3MinLength(bytes: Buffer, rate: number): number | undefined {
  const header = bytes.toString('latin1', 0, 40).search(/Xing|Info/);
  const hasFrameCount = header >= 0 && bytes[header + 7]! & 1;
  if (!hasFrameCount) return undefined;
  return (bytes.readUInt32BE(header + 8) - MP3_PADDING_FRAMES) * (rate >= 32_000 ? 1152 : 576);
}
