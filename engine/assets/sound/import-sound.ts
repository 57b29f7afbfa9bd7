import { basename } from 'node:path';
import type { Samples } from '../../audio/sounds.js';
import { wavHeader, wavSamples } from '../../audio/wav.js';
import type { ImportJob } from '../common/import-job.js';
import { SHARED_MODULE } from '../common/module-source.js';
import { decodeSound, formatOf, withoutId3 } from './decoders.js';
import { decodedFiles, LOADER_KEY } from './store.js';
import { vorbisScript } from './vorbis-script.js';

/** Every browser can decode to a sample rate in this range. */
const [MIN_BROWSER_RATE, MAX_BROWSER_RATE] = [8000, 96_000];

/**
 * Returns the source of a module whose default export is a `SoundFile`.
 * The file is decoded here for every platform, so that a damaged one is reported when it is imported.
 */
export async function importSound(path: string, job: ImportJob): Promise<string> {
  const bytes = job.readBytes(path);
  const known = decodedFiles.get(path);
  // A hot reload imports every file again, and a long one takes a second or so to decode.
  const audio = known?.bytes.equals(bytes) ? known.audio : await decodeSound(path, bytes);
  decodedFiles.set(path, { bytes, audio });
  const load = job.platform === 'node' ? loaderForNode(path) : loaderForBrowser(path, bytes, audio);
  const needsVorbis = job.platform === 'browser' && formatOf(path, bytes) === 'Ogg Vorbis';
  return `${needsVorbis ? await importVorbis(job) : ''}export default Object.freeze({ load: ${load} });`;
}

/** Safari before 18.4 cannot decode Ogg. The decoder is carried as text, so that it is no part of the game's state. */
async function importVorbis(job: ImportJob): Promise<string> {
  const name = `${SHARED_MODULE}vorbis`;
  job.sharedModules.set(name, `export default ${JSON.stringify(await vorbisScript())};`);
  return `import vorbisScript from '${name}';\n`;
}

/** In Node, the module only names the file. That keeps a bundle small, however much music the game has. */
function loaderForNode(path: string): string {
  return `async () => globalThis[Symbol.for('${LOADER_KEY}')](${JSON.stringify(path)})`;
}

/** A page carries the file and leaves the decoding to the browser. An offline context may do that before the first click. */
function loaderForBrowser(path: string, bytes: Buffer, audio: Samples): string {
  // Browsers read no free-format MP3, and only some kinds of WAV. All of them read 16-bit samples.
  const file = ['MP3', 'Ogg Vorbis'].includes(formatOf(path, bytes)!) ? withoutId3(bytes) : asWav(audio);
  const rate = Math.max(MIN_BROWSER_RATE, Math.min(MAX_BROWSER_RATE, audio.rate));
  // The length is the one that Node decoded, so that a loop takes the same time everywhere.
  const length = Math.ceil((audio.samples.length * rate) / audio.rate);
  const channels = audio.right
    ? 'samples: mix(0), right: mix(1)'
    : 'samples: mix(...Array(buffer.numberOfChannels).keys())';
  const failure = `${basename(path)}: this browser cannot decode it, so it will be silent.`;
  const fallback =
    formatOf(path, bytes) === 'Ogg Vorbis'
      ? `.catch(async () => {
      const channels = await new Function(vorbisScript)().decode(bytes);
      [rate, length] = [${audio.rate}, ${audio.samples.length}];
      return { numberOfChannels: channels.length, getChannelData: (number) => channels[number] };
    })`
      : '';
  return `async () => {
  const text = atob("${file.toString('base64')}");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  let buffer, rate = ${rate}, length = ${length};
  try {
    buffer = await new OfflineAudioContext(1, 1, rate).decodeAudioData(bytes.slice().buffer)${fallback};
  } catch (cause) {
    throw new Error(${JSON.stringify(failure)}, { cause });
  }
  const mix = (...numbers) => {
    const samples = new Float32Array(length);
    for (const number of numbers) {
      const channel = buffer.getChannelData(number).subarray(0, samples.length);
      for (let at = 0; at < channel.length; at++) samples[at] += channel[at] / numbers.length;
    }
    return samples;
  };
  return { ${channels}, rate };
}`;
}

function asWav({ samples, right, rate }: Samples): Buffer {
  const channels = right ? [samples, right] : [samples];
  const { length } = channels;
  const inTurns = new Float32Array(length * samples.length).map(
    (_, at) => channels[at % length]![Math.floor(at / length)]!,
  );
  return Buffer.concat([wavHeader(samples.length, rate, length), wavSamples(inTurns)]);
}
