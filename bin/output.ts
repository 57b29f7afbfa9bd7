import { say } from '../common/node/say.js';
import { printable } from '../common/text.js';
import { CartridgeError, type Failure } from '../engine/core/cartridge-error.js';
import type { AnyRAM } from '../engine/core/ram.js';
import type { Outcome } from '../engine/hosts/node/play.js';
import { reportOutcome, summaryOf } from '../engine/hosts/node/report.js';
import { describeFailure } from '../engine/loader/failures.js';
import { stateAsJson } from '../engine/tools/state-json.js';
import type { OutputFlags, PlayFlags } from './options.js';

/**
 * Sets the exit status: 1 for a mismatch, a failed check or a cartridge that threw, and 2 for a wrong call or an
 * unreadable file.
 */
export function fail(status: 1 | 2): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), status);
}

export function reportFailure(failure: Failure): string {
  const message = describeFailure(failure);
  say(message);
  fail(failure instanceof CartridgeError ? 1 : 2);
  return message;
}

export function print(line: string): void {
  process.stdout.write(`${printable(line)}\n`);
}

/** Also escapes the control characters that JSON leaves as they are, since a terminal would act on them. */
export function printJson(value: object): void {
  const spell = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  process.stdout.write(`${JSON.stringify(value).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, spell)}\n`);
}

/** Prints the last JSON line for a run or a file. */
export function printResult(
  ram: AnyRAM,
  fields: { readonly ok: boolean } & Record<string, unknown>,
  flags: OutputFlags,
): void {
  if (!fields.ok) fail(1);
  const state = flags.state ? { objects: stateAsJson(ram.objects) } : {};
  if (flags.json) printJson({ ...summaryOf(ram), ...fields, ...state });
  else if (flags.state) printJson(state);
}

/** The JSON line for a run that has no final state. */
export function failureFields(
  failure: Failure,
  error: string,
  known: { readonly game?: string; readonly seed?: string } = {},
): object {
  const ticks = failure instanceof CartridgeError ? failure.tick : undefined;
  return {
    game: known.game ?? null,
    seed: known.seed ?? null,
    ticks: ticks ?? null,
    hash: null,
    ended: false,
    ok: false,
    error,
  };
}

export function printOutcome(
  outcome: Outcome,
  flags: PlayFlags,
  fields: { readonly ok?: boolean; readonly record?: string; readonly seat?: number } = {},
): void {
  const { ram } = outcome.run;
  const played = {
    rollbacks: outcome.rollbacks,
    seat: fields.seat,
    record: fields.record ?? outcome.record ?? null,
    ...(flags.stats && { stats: ram.debug }),
  };
  const { crash } = outcome;
  const error = crash && reportFailure(crash);
  reportOutcome(outcome, flags);
  if (!crash) printResult(ram, { ok: fields.ok ?? true, ...played }, flags);
  else if (flags.json)
    printJson({ ...failureFields(crash, error!, { game: ram.rom.name, seed: ram.seed }), ...played });
}

/** Prints a server's address, as its first output. */
export function announce(
  words: string,
  url: string,
  advice: string | undefined,
  { json }: OutputFlags,
  more = {},
): void {
  if (json) printJson({ url, ...more });
  else process.stdout.write(`${words}\n\n  ${printable(url)}\n\n`);
  if (advice) say(advice);
}
