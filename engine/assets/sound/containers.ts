// The decoders are made for streams, so they skip a damaged or missing part without an error. These checks report it.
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

/** An Ogg page has a header of this many bytes, whose last one counts the segment sizes that follow. */
const OGG_HEADER = 27;
const [FIRST_PAGE, LAST_PAGE] = [2, 4];

/** Checks that an Ogg file is one Vorbis stream, and that all of its pages are there and intact. */
export function checkOgg(bytes: Buffer): DeclaredAudio {
  const first = oggPageAt(bytes, 0, 0);
  const codec = first.subarray(OGG_HEADER + first[OGG_HEADER - 1]!);
  if (codec.toString('latin1', 1, 7) !== 'vorbis')
    throw new UserError('this Ogg file holds Opus or another codec, not Vorbis. Export it as Ogg Vorbis.');
  let [page, end] = [first, first.length];
  for (let number = 1; !(page[5]! & LAST_PAGE) || isOggPage(bytes, end); number++) {
    if (isOggPage(bytes, end) && bytes[end + 5]! & FIRST_PAGE)
      throw new UserError('this Ogg file holds several streams. Export it as a single one.');
    page = oggPageAt(bytes, end, number);
    end += page.length;
  }
  return { channels: codec[11]!, seconds: Number(page.readBigInt64LE(6)) / codec.readUInt32LE(12) };
}

function isOggPage(bytes: Buffer, at: number): boolean {
  return bytes.toString('latin1', at, at + 4) === 'OggS';
}

function oggPageAt(bytes: Buffer, at: number, number: number): Buffer {
  const segments = bytes[at + OGG_HEADER - 1] ?? 0;
  const body = at + OGG_HEADER + segments;
  const end = bytes.subarray(at + OGG_HEADER, body).reduce((sum, size) => sum + size, body);
  if (end > bytes.length) throw damaged('its end is missing');
  const page = bytes.subarray(at, end);
  if (page.readUInt32LE(18) !== number || page.readInt32LE(22) !== oggChecksum(page))
    throw damaged(`the part from byte ${at} is corrupt`);
  return page;
}

/** Ogg's own variant of CRC-32, which counts the page's checksum field as zeros. */
function oggChecksum(page: Buffer): number {
  let crc = 0;
  for (let at = 0; at < page.length; at++) {
    if (at < 22 || at >= 26) crc ^= page[at]! << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ ((crc >> 31) & 0x04c11db7);
  }
  return crc;
}

/** An ID3 tag, which may hold a large picture, can come before an MP3's audio. Returns where the audio starts. */
export function mp3Start(bytes: Buffer): number {
  if (bytes.toString('latin1', 0, 3) !== 'ID3') return 0;
  // The tag's size has 7 bits in each of 4 bytes.
  return 10 + bytes.subarray(6, 10).reduce((size, byte) => 128 * size + byte, 0);
}

/** The encoder's delay and padding fill up to this many of an MP3's frames, and the decoder removes them. */
const MP3_PADDING_FRAMES = 4;

/** Returns the fewest samples that an intact MP3 holds, if its first frame has a Xing header that counts its frames. */
export function mp3MinLength(bytes: Buffer, rate: number): number | undefined {
  const firstFrame = bytes.subarray(mp3Start(bytes));
  const header = firstFrame.toString('latin1', 0, 40).search(/Xing|Info/);
  const hasFrameCount = header >= 0 && firstFrame[header + 7]! & 1;
  if (!hasFrameCount) return undefined;
  return (firstFrame.readUInt32BE(header + 8) - MP3_PADDING_FRAMES) * (rate >= 32_000 ? 1152 : 576);
}
