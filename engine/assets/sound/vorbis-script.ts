import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type { Plugin } from 'esbuild';

const PACKAGE = '@wasm-audio-decoders/ogg-vorbis';

/**
 * The package's own entry point finds the packets with a parser under the LGPL, which must not get into users' pages.
 * So this finds them itself. The file was checked when it was imported.
 */
const SOURCE = `
import { WASMAudioDecoderCommon } from '@wasm-audio-decoders/common';
import { Decoder } from './src/OggVorbisDecoder.js';

function packetsOf(bytes) {
  const packets = [];
  let packet = [];
  for (let at = 0; bytes[at] === 0x4f; ) {
    const lengths = bytes.subarray(at + 27, at + 27 + bytes[at + 26]);
    at += 27 + lengths.length;
    for (const length of lengths) {
      packet.push(...bytes.subarray(at, (at += length)));
      if (length < 255) packets.push(Uint8Array.from(packet.splice(0)));
    }
  }
  return packets;
}

export async function decode(bytes) {
  const [identification, , setup, ...audio] = packetsOf(bytes);
  new WASMAudioDecoderCommon();
  const decoder = new Decoder();
  await decoder.ready;
  decoder.sendSetupHeader(identification);
  decoder.sendSetupHeader(setup);
  decoder.initDsp();
  const { channelData } = decoder.decodePackets(audio);
  decoder.free();
  return channelData;
}`;

const withoutParser: Plugin = {
  name: 'no codec-parser',
  setup(build) {
    build.onResolve({ filter: /^codec-parser$/ }, ({ path }) => ({ path, namespace: 'empty' }));
    build.onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: 'module.exports = {};' }));
  },
};

/** The body of a function that returns `{ decode }`, for a browser that cannot decode Ogg Vorbis. */
export async function vorbisScript(): Promise<string> {
  const { build } = await import('esbuild');
  const resolveDir = dirname(createRequire(import.meta.url).resolve(PACKAGE));
  const { outputFiles } = await build({
    stdin: { contents: SOURCE, resolveDir },
    bundle: true,
    minify: true,
    charset: 'utf8',
    target: 'es2020',
    globalName: 'vorbis',
    banner: { js: `/* ${PACKAGE} (MIT), with libvorbis and libogg (BSD), Copyright (c) Xiph.org Foundation */` },
    plugins: [withoutParser],
    write: false,
    logLevel: 'silent',
  });
  return `${outputFiles[0]!.text}return vorbis;`;
}
