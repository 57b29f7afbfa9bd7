// The outer layer of a checkpoint: two lines of text, the compressed body, and a checksum. See docs/spec/checkpoints.md.
import { Deflate, inflateSync, strFromU8, strToU8 } from 'fflate';
import { UserError } from '../../../common/errors.js';
import type { Steps } from '../../../common/steps.js';
import { Hasher } from '../hash/hasher.js';
import { damaged, demand, isCount, reading } from './damage.js';
import { jsonPieces } from './json-pieces.js';

const REVISION = 1;
const CHECKSUM_LENGTH = 17;
const MIB = 1024 * 1024;

export const [MAX_HEAD, MAX_TEXT, MAX_BYTES] = [MIB, 64 * MIB, 256 * MIB];
/** A list takes two characters to write, and far more memory to hold. */
const MAX_LISTS = 2_000_000;
/** DEFLATE can shrink nothing by more than this. */
const MAX_RATIO = 1032;

/** How much is encoded or compressed in one step. */
const STEP_LENGTH = 16_384;

/** The default level takes four times as long, to save a twentieth. */
export const COMPRESSION = { level: 1 } as const;

export interface Contents {
  /** JSON that is stored as it is, so that it is quick to read. */
  readonly facts: unknown;
  readonly body: unknown;
  /** What the buffers hold. */
  readonly bytes: Uint8Array;
}

export function* pack({ facts, body, bytes }: Contents): Steps<Uint8Array> {
  const text = yield* encode(body);
  const head = strToU8(`rcade checkpoint ${REVISION} ${text.length} ${bytes.length}\n${JSON.stringify(facts)}\n`);
  if (head.length > MAX_HEAD || !isWithinLimits(text.length, bytes.length)) throw tooLarge();
  const parts = [head];
  const compressor = new Deflate(COMPRESSION, (part) => parts.push(part));
  for (const whole of [text, bytes]) {
    for (let at = 0; at < whole.length; at += STEP_LENGTH) {
      yield;
      compressor.push(whole.subarray(at, at + STEP_LENGTH));
    }
  }
  compressor.push(new Uint8Array(), true);
  const packed = joined(parts);
  return joined([packed, strToU8(checksumOf(packed))]);
}

function* encode(body: unknown): Steps<Uint8Array> {
  const parts: Uint8Array[] = [];
  let [text, lists] = ['', 0];
  const endPart = (): void => {
    parts.push(strToU8(text));
    lists += countLists(parts.at(-1)!);
    if (lists > MAX_LISTS) throw tooLarge();
    text = '';
  };
  for (const piece of jsonPieces(body)) {
    text += piece;
    if (text.length >= STEP_LENGTH) yield endPart();
  }
  endPart();
  return joined(parts);
}

export function* unpack(checkpoint: Uint8Array): Steps<Contents> {
  const { facts, textLength, byteLength, compressed } = split(checkpoint);
  const length = textLength + byteLength;
  demand(length <= MAX_RATIO * compressed.length, 'size');
  const whole = reading('body', () => inflateSync(compressed, { out: new Uint8Array(length) }));
  demand(whole.length === length, 'body');
  const text = whole.subarray(0, textLength);
  if (countLists(text) > MAX_LISTS) throw tooLarge();
  yield;
  const body: unknown = reading('body', () => JSON.parse(strFromU8(text)));
  yield;
  return { facts, body, bytes: whole.subarray(textLength) };
}

export function unpackFacts(checkpoint: Uint8Array): unknown {
  return split(checkpoint).facts;
}

function split(whole: Uint8Array): { facts: unknown; textLength: number; byteLength: number; compressed: Uint8Array } {
  const start = whole instanceof Uint8Array ? strFromU8(whole.subarray(0, 64), true) : '';
  const [line = '', revision, ...sizes] = /^rcade checkpoint (\d+)(?: (\d+) (\d+)\n)?/.exec(start) ?? [];
  if (!line)
    throw new UserError('this is not a checkpoint. A checkpoint is the Uint8Array that ram.checkpoint() gives.');
  if (Number(revision) > REVISION)
    throw new UserError('the checkpoint is from a newer rcade. Update the game to open it.');
  const packed = whole.subarray(0, -CHECKSUM_LENGTH);
  if (strFromU8(whole.subarray(-CHECKSUM_LENGTH), true) !== checksumOf(packed)) {
    throw damaged('it has been cut short or changed');
  }
  const [textLength, byteLength] = sizes.map(Number);
  const end = packed.subarray(0, MAX_HEAD).indexOf(0x0a, line.length);
  demand(isCount(textLength) && isCount(byteLength) && end > 0, 'head');
  if (!isWithinLimits(textLength, byteLength)) throw tooLarge();
  const facts: unknown = reading('head', () => JSON.parse(strFromU8(packed.subarray(line.length, end))));
  return { facts, textLength, byteLength, compressed: packed.subarray(end + 1) };
}

function isWithinLimits(textLength: number, byteLength: number): boolean {
  return textLength <= MAX_TEXT && byteLength <= MAX_BYTES;
}

export function tooLarge(): UserError {
  return new UserError('the state is too large for a checkpoint, which holds 64 MiB of values and 256 MiB of buffers.');
}

/** It counts the brackets in strings too, which errs on the safe side. */
function countLists(text: Uint8Array): number {
  let count = 0;
  for (const bracket of [0x5b, 0x7b]) {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) count++;
  }
  return count;
}

function checksumOf(bytes: Uint8Array): string {
  const hasher = new Hasher();
  hasher.bytes(new Uint8Array(bytes).buffer);
  return hasher.finish();
}

export function joined(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => {
    whole.set(part, at);
    return at + part.length;
  }, 0);
  return whole;
}
