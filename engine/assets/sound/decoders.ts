import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { OggPage } from 'codec-parser';
import { messageOf, UserError } from '../../../common/errors.js';
import { checkSamples, type Samples } from '../../audio/sounds.js';
import { checkOgg, checkWav, type DeclaredAudio, damaged, mp3MinLength } from './damage.js';

/** Decoded audio stays in memory, where ten minutes of one channel take about 100 MB. */
const MAX_MINUTES = 10;
const MAX_CHANNELS = 8;
/** An MP3 is decoded this many bytes at a time, so that decoding can stop at the limit. */
const MP3_PIECE = 2048;

const DECODERS = { WAV: decodeWav, 'Ogg Vorbis': decodeOgg, MP3: decodeMp3, 'free-format MP3': decodeFreeMp3 };

/** Decodes a sound file to mono or stereo samples. If it cannot, it throws a UserError that starts with the path. */
export async function decodeSound(path: string, bytes: Buffer): Promise<Samples> {
  const format = formatOf(path, bytes);
  if (!format) throw new UserError(`${path}: this is not a WAV, Ogg Vorbis or MP3 file.`);
  try {
    const audio = await DECODERS[format](withoutId3(bytes));
    if (audio.samples.length === 0) throw new UserError(`this file holds no ${format} audio.`);
    return checkSamples(audio);
  } catch (error) {
    const reason = error instanceof UserError ? error.message : `cannot decode it as ${format}: ${messageOf(error)}.`;
    throw new UserError(`${path}: ${reason}`);
  }
}

/** Tells the format by the contents, as a browser does. Only an MP3 may lack a signature, so there the name counts too. */
export function formatOf(path: string, bytes: Buffer): keyof typeof DECODERS | undefined {
  const start = withoutId3(bytes).toString('latin1', 0, 12);
  if (/^RIFF....WAVE/s.test(start)) return 'WAV';
  if (start.startsWith('OggS')) return 'Ogg Vorbis';
  // The third byte of a frame starts with its bit rate, which is 0 in the free format.
  if (/^\xff[\xe0-\xff]/.test(start)) return start.charCodeAt(2) < 16 ? 'free-format MP3' : 'MP3';
  return /\.mp3$/i.test(path) ? 'MP3' : undefined;
}

/** A tagger may put an ID3 tag before any kind of file. The tag's size has 7 bits in each of 4 bytes. */
export function withoutId3(bytes: Buffer): Buffer {
  if (bytes.toString('latin1', 0, 3) !== 'ID3') return bytes;
  return bytes.subarray(10 + bytes.subarray(6, 10).reduce((size, byte) => 128 * size + byte, 0));
}

async function decodeWav(bytes: Buffer): Promise<Samples> {
  const { bare, ...declared } = checkWav(bytes);
  checkLimits(declared);
  const { default: decode } = await import('@audio/decode-wav');
  const { channelData, sampleRate } = decode(bare);
  return samplesOf(channelData, sampleRate);
}

async function decodeOgg(bytes: Buffer): Promise<Samples> {
  const parser = new (await import('codec-parser')).default<OggPage>('audio/ogg', { enableFrameCRC32: false });
  const pages = parser.parseAll(bytes);
  checkLimits(checkOgg(pages));
  const decoder = new (await import('@wasm-audio-decoders/ogg-vorbis')).OggVorbisDecoder();
  await decoder.ready;
  const { channelData, sampleRate, errors } = await decoder.decodeOggPages(pages).finally(() => decoder.free());
  if (errors[0]) throw damaged(errors[0].message);
  return samplesOf(channelData, sampleRate);
}

async function decodeMp3(bytes: Buffer): Promise<Samples> {
  const decoder = new (await import('mpg123-decoder')).MPEGDecoder();
  await decoder.ready;
  const pieces: Float32Array[][] = [];
  let [length, rate, lengthAtError] = [0, 0, 0];
  // The decoder prints each error as well as returning it, and has no option to stop that.
  const printError = console.error;
  console.error = () => {};
  try {
    for (let at = 0; at < bytes.length; at += MP3_PIECE) {
      const { channelData, samplesDecoded, sampleRate, errors } = decoder.decode(bytes.subarray(at, at + MP3_PIECE));
      // After all of the audio that the file declares, an error is only a tag that the decoder does not know.
      if (lengthAtError > 0 && lengthAtError >= (mp3MinLength(bytes, rate) ?? Infinity)) break;
      lengthAtError ||= errors[0]?.outputSamples ?? 0;
      if (samplesDecoded === 0) continue;
      if (rate > 0 && sampleRate !== rate) throw damaged(`its sample rate changes from ${rate} to ${sampleRate}`);
      pieces.push(channelData);
      [length, rate] = [length + samplesDecoded, sampleRate];
      checkLimits({ channels: channelData.length, seconds: length / rate });
    }
  } finally {
    console.error = printError;
    decoder.free();
  }
  // If the file declares no length, an error counts only when more audio follows it.
  checkMp3Length(lengthAtError || length, mp3MinLength(bytes, rate) ?? length, rate);
  // The decoder gives two channels, also for a mono file.
  const channels = [new Float32Array(length), new Float32Array(length)];
  let at = 0;
  for (const piece of pieces) {
    for (const [side, channel] of channels.entries()) channel.set(piece[side]!, at);
    at += piece[0]!.length;
  }
  return samplesOf(channels, rate);
}

/** mpg123-decoder turns a file with no fixed bit rate into noise, so minimp3 decodes that kind. */
async function decodeFreeMp3(bytes: Buffer): Promise<Samples> {
  const wasm = readFileSync(createRequire(import.meta.url).resolve('minimp3-wasm/dist/decoder.opt.wasm'));
  const { instance } = await WebAssembly.instantiate(wasm);
  const decoder = new (await import('minimp3-wasm')).Decoder(instance.exports, bytes);
  checkLimits({ channels: 2, seconds: decoder.duration });
  const { pcm, numChannels, samplingRate: rate } = decoder.decode(decoder.duration + 1);
  const length = pcm.length / numChannels;
  checkMp3Length(length, mp3MinLength(bytes, rate) ?? 0, rate);
  const channelAt = (side: number): Float32Array =>
    new Float32Array(length).map((_, at) => pcm[numChannels * at + side]! / 32_768);
  return samplesOf([channelAt(0), channelAt(numChannels - 1)], rate);
}

function checkMp3Length(length: number, least: number, rate: number): void {
  if (length > 0 && length < least) throw damaged(`only ${(length / rate).toFixed(1)} seconds of it can be decoded`);
}

function checkLimits({ channels, seconds }: DeclaredAudio): void {
  if (channels > MAX_CHANNELS) throw new UserError(`it has ${channels} channels, and the limit is ${MAX_CHANNELS}.`);
  if (seconds > 60 * MAX_MINUTES)
    throw new UserError(`it is longer than ${MAX_MINUTES} minutes, which is the limit. Loop a shorter piece.`);
}

/** Two channels stay stereo, unless they are the same. Formats disagree on the order of more, so those are mixed to mono. */
function samplesOf(channels: readonly Float32Array[], rate: number): Samples {
  const [samples = new Float32Array(0), right = samples] = channels;
  if (channels.length <= 2)
    return right.every((sample, at) => sample === samples[at]) ? { samples, rate } : { samples, right, rate };
  const mono = new Float32Array(samples.length);
  for (const channel of channels) for (let at = 0; at < mono.length; at++) mono[at]! += channel[at]! / channels.length;
  return { samples: mono, rate };
}
