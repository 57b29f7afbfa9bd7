import { fork } from 'node:child_process';
import { join } from 'node:path';
import type { Replay } from '../../../inputs/replay.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import { render } from '../../core/draw.js';
import type { Machine } from '../../core/machine.js';
import type { AnyRAM, RamOptions } from '../../core/ram.js';
import type { AnyROM } from '../../core/rom.js';
import type { Bundle } from '../../loader/bundle.js';
import { packageRoot } from '../../loader/find.js';
import { instantiate } from '../../loader/load.js';
import { machineFor } from '../../replay/load.js';
import { firstDifference } from '../../snapshot/outline.js';
import { ConstantGuard, sharedPath } from './constants.js';
import { crashFinding } from './crash.js';
import type { Finding } from './finding.js';
import type { Answer, Job } from './fresh-process.js';
import { type Divergence, findDivergence, outlineOf } from './trace.js';
import { withTraps } from './traps.js';

/** The restored run goes back this far this often, beside redoing every single tick. */
const LONG_ROLLBACK = 37;
/** How many times the replay is played in this process. */
const PASSES = 4;

/** Plays one replay in every way that must come out the same. Each way gets the cartridge's module afresh. */
export class Trial {
  readonly #bundle: Bundle;
  readonly #replay: Replay;
  readonly #found: (finding: Finding) => void;
  readonly #onProgress: (share: number) => void;
  #passes = 0;
  /** The straight run's, for every tick. */
  readonly #hashes: string[] = [];

  constructor(bundle: Bundle, replay: Replay, found: (finding: Finding) => void, onProgress: (share: number) => void) {
    this.#bundle = bundle;
    this.#replay = replay;
    this.#found = found;
    this.#onProgress = onProgress;
  }

  /** The first of these that finds something explains what the later ones would find, so they are left out. */
  async run(): Promise<void> {
    try {
      const finding =
        (await this.#straight()) ??
        (await this.#twins()) ??
        (await this.#inFreshProcess()) ??
        (await this.#restored()) ??
        (await this.#drawn());
      if (finding) this.#found(finding);
    } catch (error) {
      if (!(error instanceof CartridgeError)) throw error;
      this.#found(await crashFinding(this.#bundle, this.#replay, error));
    }
  }

  async #straight(): Promise<Finding | undefined> {
    const rom = await this.#freshRom();
    const constants = new ConstantGuard(rom);
    let finding: Finding | undefined;
    withTraps(this.#found, () => {
      const { ram } = this.#beginPass(rom);
      for (; !finding; ram.tick()) {
        this.#hashes.push(ram.hash());
        finding = constants.check(ram.ticks) ?? this.#checkRecordedHash(ram);
        if (ram.ticks >= this.#replay.ticks || ram.ended) break;
      }
    });
    return finding;
  }

  #checkRecordedHash({ ticks: tick }: AnyRAM): Finding | undefined {
    if ((this.#replay.hashes.get(tick) ?? this.#hashes[tick]) === this.#hashes[tick]) return undefined;
    return { kind: 'replay', tick, message: `tick ${tick}: the run does not give the hash that the replay has.` };
  }

  /** Two runs of one module can share an object only if it lives outside both. */
  async #twins(): Promise<Finding | undefined> {
    const rom = await this.#freshRom();
    const [ram, twin] = [this.#beginPass(rom).ram, machineFor(rom, this.#replay, false).ram];
    for (; ; ram.tick(), twin.tick()) {
      const path = sharedPath(ram, twin);
      if (path) {
        const advice = "Put it in the ROM's data if it is a constant, or make a new one in startup if it changes.";
        const message = `tick ${ram.ticks}: ${path} is a module-level object that is not frozen, so a restore swaps it for a copy. ${advice}`;
        return { kind: 'shared-object', tick: ram.ticks, path, message };
      }
      if (ram.ticks >= this.#replay.ticks || ram.ended || ram.hash() !== twin.hash()) return undefined;
    }
  }

  async #inFreshProcess(): Promise<Finding | undefined> {
    const child = fork(join(packageRoot(), 'dist/bin/fresh-process.cjs'), {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    child.send({ bundle: this.#bundle, replay: this.#replay, hashes: this.#hashes } satisfies Job);
    const { divergence, error } = await new Promise<Answer>((resolve, reject) => {
      child.once('message', resolve).once('error', reject);
      child.once('close', (status) => resolve({ error: `it exited with status ${status}.` }));
    });
    if (error) return { kind: 'process', message: `the run fails only in a fresh process: ${error}` };
    return this.#explain(
      divergence,
      'process',
      'in a fresh process',
      'The game reads something beside its seed and its inputs.',
    );
  }

  async #restored(): Promise<Finding | undefined> {
    const machine = this.#beginPass(await this.#freshRom(), { periods: [1, LONG_ROLLBACK], budgetMiB: 0 });
    const { ram, world, timeline } = machine;
    const divergence = findDivergence(machine, this.#replay, this.#hashes, (agrees) => {
      const target = ram.ticks + 1;
      ram.tick();
      if (!agrees()) return;
      timeline.rollback(Math.max(0, target - (target % LONG_ROLLBACK === 0 ? LONG_ROLLBACK : 1)));
      while (agrees() && ram.ticks < target && !ram.ended) ram.tick();
      if (agrees()) world.load(world.save());
    });
    const advice =
      'Some state is kept outside the RAM, in a module variable, a closure or a static field. Move it to ram.objects.';
    return this.#explain(divergence, 'restore', 'after a rollback', advice);
  }

  async #drawn(): Promise<Finding | undefined> {
    const rom = await this.#freshRom();
    const constants = new ConstantGuard(rom);
    const machine = this.#beginPass(rom);
    const { ram } = machine;
    render.ram(ram);
    const divergence = findDivergence(machine, this.#replay, this.#hashes, (agrees) => {
      ram.tick();
      if (agrees()) render.ram(ram);
    });
    const finding = await this.#explain(
      divergence,
      'draw',
      'when frames are drawn',
      'draw may not change the game. Move that change to custom.',
    );
    return finding ?? constants.check(ram.ticks);
  }

  async #explain(
    divergence: Divergence | undefined,
    kind: Finding['kind'],
    when: string,
    advice: string,
  ): Promise<Finding | undefined> {
    if (!divergence) return undefined;
    const { tick, state } = divergence;
    const straight = machineFor(await this.#freshRom(), this.#replay, false);
    straight.ram.seek(tick);
    const difference = firstDifference(outlineOf(straight), state);
    const what = difference
      ? `${difference.path} is ${brief(difference.first)} in the straight run, but ${brief(difference.second)}`
      : 'the RAM is not that of the straight run';
    return { kind, tick, ...difference, message: `tick ${tick}: ${what} ${when}. ${advice}` };
  }

  #beginPass(rom: AnyROM, history: RamOptions['history'] = false): Machine {
    const [machine, pass] = [machineFor(rom, this.#replay, history), this.#passes++];
    machine.timeline.tickListeners.push(() =>
      this.#onProgress((pass + machine.ram.ticks / this.#replay.ticks) / PASSES),
    );
    return machine;
  }

  async #freshRom(): Promise<AnyROM> {
    return (await instantiate(this.#bundle)).rom;
  }
}

function brief(text: string): string {
  return text.length > 120 ? `${text.slice(0, 117)}...` : text;
}
