import type { Replay } from '../../../inputs/replay.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { Machine } from '../../core/machine.js';
import type { RamOptions } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import type { Bundle } from '../../loader/bundle.js';
import { instantiate } from '../../loader/load.js';
import { HashChecker } from '../../replay/hash-checker.js';
import { machineFor, romForFormat } from '../../replay/start.js';
import { type Difference, firstDifference } from '../../state/inspect/index.js';
import { ConstantGuard } from './constant-guard.js';
import { crashFinding } from './crash.js';
import { type Divergence, findDivergence, outlineOf } from './divergence.js';
import { findEffectOfDrawing } from './drawing.js';
import type { Finding } from './finding.js';
import type { OtherProcess } from './other-process.js';
import { withTraps } from './traps.js';

/** The restored run repeats every tick. Once in this many ticks it also goes back this far. */
const LONG_ROLLBACK = 37;
/** How many times the replay is played in this process. */
const PASSES = 3;

/** How each kind of run differs from the straight run, and what it means if their states differ. */
const DIVERGENCES = {
  process: ['in a fresh process', 'The game reads something other than its seed and its inputs.'],
  restore: [
    'after a rollback',
    'Some state is kept where the host owns it, such as on globalThis or in WebAssembly memory. ' +
      'Move it to a variable, or give the ROM a serializer for it.',
  ],
  draw: ['when frames are drawn', 'draw may not change the game. Move that change to custom.'],
} as const;

export interface CheckContext {
  readonly bundle: Bundle;
  readonly otherProcess: OtherProcess;
  /** Returns false if the author has allowed the finding. */
  readonly report: (finding: Finding) => boolean;
}

/** Plays one replay in several ways that must all give the same states. Each way loads the cartridge's module again. */
export class ReplayCheck {
  readonly #context: CheckContext;
  readonly #replay: Replay;
  readonly #onProgress: (share: number) => void;
  #passes = 0;
  /** The fingerprint of the straight run on each tick, from its first. */
  readonly #fingerprints: string[] = [];

  constructor(context: CheckContext, replay: Replay, onProgress: (share: number) => void) {
    this.#context = context;
    this.#replay = replay;
    this.#onProgress = onProgress;
  }

  /**
   * Returns whether a run went wrong. It stops at the first way of playing that does, because the later ones would
   * only show the same fault again.
   */
  async fails(): Promise<boolean> {
    try {
      return (
        (await this.#failsStraight()) ||
        (await this.#failsInOtherProcess()) ||
        (await this.#failsRestored()) ||
        (await this.#failsDrawn())
      );
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
      return this.#report([await crashFinding(this.#context.bundle, this.#replay, error)]);
    }
  }

  #failsStraight(): Promise<boolean> {
    return withTraps(this.#context.bundle, this.#context.report, ({ rom }) => {
      const constants = new ConstantGuard(romForFormat(rom, this.#replay.format));
      const machine = this.#beginPass(rom);
      const { ram } = machine;
      const hashes = new Map<number, string>();
      for (; ; ram.tick()) {
        // The hash also refuses any value that could not be restored.
        hashes.set(ram.ticks, ram.hash());
        this.#fingerprints.push(machine.world.fingerprint());
        if (this.#report(constants.check(ram.ticks))) return true;
        if (ram.ticks >= this.#replay.ticks || ram.ended) break;
      }
      const { mismatch } = new HashChecker(this.#replay.hashes, this.#replay.ticks).check(ram, hashes);
      if (!mismatch) return false;
      const tick = mismatch.firstBad;
      const message = `tick ${tick}: the run does not give the hash that the replay has. ${mismatch.message}`;
      return this.#report([{ kind: 'replay', tick, message }]);
    });
  }

  async #failsInOtherProcess(): Promise<boolean> {
    const { bundle, otherProcess } = this.#context;
    const answer = await otherProcess.play({ bundle, replay: this.#replay, fingerprints: this.#fingerprints });
    if (!answer.error) return this.#reportDivergence('process', answer.divergence);
    return this.#report([{ kind: 'process', message: `the run fails only in a fresh process: ${answer.error}` }]);
  }

  async #failsRestored(): Promise<boolean> {
    const machine = this.#beginPass(await this.#freshRom(), { periods: [1, LONG_ROLLBACK], budgetMiB: 0 });
    const { ram, world, timeline } = machine;
    // With new objects after every restore, a reference that the game keeps outside its state goes stale, and shows.
    world.restoresInPlace = false;
    const divergence = findDivergence(machine, this.#fingerprints, (agrees) => {
      const target = ram.ticks + 1;
      ram.tick();
      if (!agrees()) return;
      timeline.rollback(Math.max(timeline.firstTick, target - (target % LONG_ROLLBACK === 0 ? LONG_ROLLBACK : 1)));
      for (; agrees(); ram.tick()) if (ram.ticks === target) return world.load(world.save());
    });
    return this.#reportDivergence('restore', divergence);
  }

  async #failsDrawn(): Promise<boolean> {
    const rom = await this.#freshRom();
    const constants = new ConstantGuard(romForFormat(rom, this.#replay.format));
    const machine = this.#beginPass(rom);
    const straight = machineFor(await this.#freshRom(), this.#replay, false);
    const effect = findEffectOfDrawing(machine, straight, this.#replay.ticks);
    return effect
      ? this.#reportDifference('draw', effect.tick, effect)
      : this.#report(constants.check(machine.ram.ticks));
  }

  async #reportDivergence(kind: keyof typeof DIVERGENCES, divergence: Divergence | undefined): Promise<boolean> {
    if (!divergence) return false;
    const { tick, state } = divergence;
    const straight = machineFor(await this.#freshRom(), this.#replay, false);
    straight.ram.seek(tick);
    return this.#reportDifference(kind, tick, firstDifference(outlineOf(straight), state));
  }

  #reportDifference(kind: keyof typeof DIVERGENCES, tick: number, difference: Difference | undefined): boolean {
    const what = difference
      ? `${difference.path} is ${brief(difference.first)} in the straight run, but ${brief(difference.second)}`
      : 'the RAM differs from that of the straight run';
    const [when, advice] = DIVERGENCES[kind];
    return this.#report([{ kind, tick, ...difference, message: `tick ${tick}: ${what} ${when}. ${advice}` }]);
  }

  /** Returns whether there is a finding that the author has not allowed. */
  #report(findings: readonly Finding[]): boolean {
    return findings.filter((finding) => this.#context.report(finding)).length > 0;
  }

  #beginPass(rom: AnyROM, history: RamOptions['history'] = false): Machine {
    const [machine, pass] = [machineFor(rom, this.#replay, history), this.#passes++];
    const { firstTick } = machine.timeline;
    machine.timeline.tickListeners.push(() =>
      this.#onProgress((pass + (machine.ram.ticks - firstTick) / (this.#replay.ticks - firstTick)) / PASSES),
    );
    return machine;
  }

  async #freshRom(): Promise<AnyROM> {
    return (await instantiate(this.#context.bundle)).rom;
  }
}

function brief(text: string): string {
  return text.length > 120 ? `${text.slice(0, 117)}...` : text;
}
