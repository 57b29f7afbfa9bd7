import { messageOf, UserError } from '../../../common/errors.js';
import { checkSamples, type Samples } from '../../audio/sounds.js';
import { checkOgg, checkWav, type DeclaredAudio, damaged, mp3MinLength, mp3Start } from './containers.js';

/** Decoded audio stays in memory, where ten minutes take about 100 MB. */
const MAX_MINUTES = 10;
const MAX_CHANNELS = 8;
/** An MP3 is decoded this many bytes at a time, so that decoding can stop at the first error or at the limit. */
const MP3_PIECE = 2048;

const DECODERS = { WAV: decodeWav, 'Ogg Vorbis': decodeOgg, MP3: decodeMp3 };

/** Decodes a sound file to mono samples. If it cannot, it throws a UserError that starts with the path. */
export async function decodeSound(path: string, bytes: Buffer): Promise<Samples> {
  const format = formatOf(path, bytes);
  if (!format) throw new UserError(`${path}: this is not a WAV, Ogg Vorbis or MP3 file.`);
  try {
    const audio = await DECODERS[format](bytes);
    if (audio.samples.length === 0) throw new UserError(`this file holds no ${format} audio.`);
    return checkSamples(audio);
  } catch (error) {
    const reason = error instanceof UserError ? error.message : `cannot decode it as ${format}: ${messageOf(error)}.`;
    throw new UserError(`${path}: ${reason}`);
  }
}

/** Tells the format by the contents, as a browser does. Only an MP3 may lack a signature, so there the name counts too. */
export function formatOf(path: string, bytes: Buffer): keyof typeof DECODERS | undefined {
  const start = bytes.toString('latin1', 0, 12);
  if (/^RIFF....WAVE/s.test(start)) return 'WAV';
  if (start.startsWith('OggS')) return 'Ogg Vorbis';
  return /^(ID3|\xff[\xe0-\xff])/.test(start) || /\.mp3$/i.test(path) ? 'MP3' : undefined;
}

async function decodeWav(bytes: Buffer): Promise<Samples> {
  const { bare, ...declared } = checkWav(bytes);
  checkLimits(declared);
  const { default: decode } = await import('@audio/decode-wav');
  const { channelData, sampleRate } = decode(bare);
  return { samples: mixToMono(channelData), rate: sampleRate };
}

async function decodeOgg(bytes: Buffer): Promise<Samples> {
  checkLimits(checkOgg(bytes));
  const decoder = new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder();
  await decoder.ready;
  const { channelData, sampleRate, errors } = await decoder.decodeFile(bytes).finally(() => decoder.free());
  if (errors[0]) throw damaged(errors[0].message);
  return { samples: mixToMono(channelData), rate: sampleRate };
}

async function decodeMp3(bytes: Buffer): Promise<Samples> {
  const decoder = new (await import('mpg123-decoder')).MPEGDecoder();
  await decoder.ready;
  const pieces: Uint8Array[] = [];
  let [length, rate, failed] = [0, 0, false];
  // The decoder prints each error as well as returning it, and has no option to stop that.
  const printError = console.error;
  console.error = () => {};
  try {
    for (let at = mp3Start(bytes); at < bytes.length && !failed; at += MP3_PIECE) {
      const { channelData, samplesDecoded, sampleRate, errors } = decoder.decode(bytes.subarray(at, at + MP3_PIECE));
      failed = errors.length > 0;
      if (samplesDecoded === 0) continue;
      if (rate > 0 && sampleRate !== rate) throw damaged(`its sample rate changes from ${rate} to ${sampleRate}`);
      pieces.push(new Uint8Array(mixToMono(channelData).buffer));
      [length, rate] = [length + samplesDecoded, sampleRate];
      checkLimits({ channels: channelData.length, seconds: length / rate });
    }
  } finally {
    console.error = printError;
    decoder.free();
  }
  // An error that comes after all of the declared audio is only a tag that the decoder does not know.
  const isIncomplete = length > 0 && length < (mp3MinLength(bytes, rate) ?? (failed ? Infinity : 0));
  if (isIncomplete) throw damaged(`only ${(length / rate).toFixed(1)} seconds of it can be decoded`);
  const { buffer, byteOffset } = Buffer.concat(pieces);
  return { samples: new Float32Array(buffer, byteOffset, length), rate };
}

function checkLimits({ channels, seconds }: DeclaredAudio): void {
  if (channels > MAX_CHANNELS) throw new UserError(`it has ${channels} channels, and the limit is ${MAX_CHANNELS}.`);
  if (seconds > 60 * MAX_MINUTES)
    throw new UserError(`it is longer than ${MAX_MINUTES} minutes, which is the limit. Loop a shorter piece.`);
}

function mixToMono(channels: readonly Float32Array[]): Float32Array {
  const mono = new Float32Array(channels[0]?.length ?? 0);
  for (const channel of channels) for (let at = 0; at < mono.length; at++) mono[at]! += channel[at]! / channels.length;
  return mono;
}
