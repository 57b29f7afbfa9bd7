import { type Row, STICK_STEPS, type StickSide } from '../../../inputs/row.js';
import { groupByTick } from '../../../inputs/table.js';
import { type Rng, SeededRng } from '../../core/rng.js';
import type { AnyROM } from '../../core/rom.js';
import type { Reads } from '../../core/seats.js';
import type { Player } from '../../core/types.js';

/** Gives the rows of one tick. It is asked about each tick once, in order. */
export type InputSource = (tick: number) => readonly Row[];

/** What random players may do. */
export interface Controls {
  readonly rom: Pick<AnyROM, 'actions' | 'players' | 'screen'>;
  /** The kinds of input to use beside keys. */
  readonly reads: Readonly<Reads>;
  /** Words that are worth typing. */
  readonly words: readonly string[];
}

const NO_ROWS: readonly Row[] = [];
const CHARACTERS = [...'abcdefghijklmnopqrstuvwxyz0123456789 +-*/^().,=!?_AZé', '\n', '\n', '\n', '\b', '\b'];
/** The mean number of ticks from one move to the next, for players from frantic to calm. */
const PACES = [2, 4, 4, 8, 8, 16, 16, 32, 128];

export function scriptedInput(rows: readonly Row[]): InputSource {
  const byTick = groupByTick(rows);
  return (tick) => byTick.get(tick) ?? NO_ROWS;
}

/** Random play in every seat. One `style` always gives the same kind of play. `players` says which keys are down. */
export function randomInput(
  controls: Controls,
  style: number,
  rng: Rng,
  players: readonly Pick<Player, 'held'>[],
): InputSource {
  const traits = new SeededRng(String(style));
  // One seat always plays. Each of the others is left alone half of the time.
  const lead = traits.int(1, controls.rom.players);
  const playing: RandomPlayer[] = [];
  for (let seat = 1; seat <= controls.rom.players; seat++) {
    if (seat !== lead && traits.next() < 0.5) continue;
    playing.push(new RandomPlayer(controls, traits, rng, seat, players[seat - 1]));
  }
  return (tick) => {
    let rows = NO_ROWS;
    for (const player of playing) if (tick >= player.nextTick) rows = [...rows, ...player.move(tick)];
    return rows;
  };
}

/**
 * Each player gets a style of its own: a pace, and some of the actions and devices. A mix of narrow styles reaches
 * more than one style that presses everything, because some actions undo others.
 */
class RandomPlayer {
  /** The tick of the next move. */
  nextTick = 0;
  readonly #controls: Controls;
  readonly #rng: Rng;
  readonly #seat: number;
  readonly #pace: number;
  readonly #tapChance: number;
  /** An action that it never lets go of, as a player who runs to the right does. */
  readonly #held: string | undefined;
  readonly #actions: readonly string[];
  readonly #moves: readonly (() => void)[];
  #down: string[];
  #rows: Row[] = [];
  #tick = 0;

  constructor(controls: Controls, traits: Rng, rng: Rng, seat: number, now: Pick<Player, 'held'> | undefined) {
    const { rom, reads } = controls;
    this.#controls = controls;
    this.#rng = rng;
    this.#seat = seat;
    this.#pace = traits.pick(PACES);
    this.#tapChance = traits.pick([0, 0, 0.3, 1]);
    this.#held = rom.actions.length > 1 && traits.next() < 0.5 ? traits.pick(rom.actions) : undefined;
    this.#actions = someOf(
      rom.actions.filter((action) => action !== this.#held),
      traits,
    );
    this.#down = rom.actions.filter((action) => now?.held[action]);
    const moves = [
      rom.actions.length > 0 && this.#useKey,
      reads.pointer && this.#point,
      reads.typed && this.#type,
      reads.leftStick && (() => this.#tilt('left')),
      reads.rightStick && (() => this.#tilt('right')),
    ];
    this.#moves = someOf(
      moves.filter((move) => typeof move === 'function'),
      traits,
    );
  }

  move(tick: number): Row[] {
    const rng = this.#rng;
    [this.#tick, this.#rows] = [tick, []];
    const isFirst = this.nextTick === 0;
    if (isFirst) this.#takeOver();
    if (this.#controls.rom.players > 1 && rng.next() < 0.01) this.#joinOrLeave();
    else if (this.#moves.length > 0 && (!isFirst || rng.next() < 0.5)) rng.pick(this.#moves)();
    // A gap of 0 ticks puts two moves on one tick.
    const gap = Math.floor(2 * this.#pace * rng.next());
    this.nextTick = tick + Math.max(1, gap);
    if (gap === 0 && this.#moves.length > 0) rng.pick(this.#moves)();
    return this.#rows;
  }

  /** Deals with the keys that the last player left down. */
  #takeOver(): void {
    const held = this.#held;
    if (held !== undefined && !this.#down.includes(held)) this.#add('press', held);
    this.#down = this.#down.filter((action) => action !== held);
    for (const action of this.#down) {
      if (this.#rng.next() < (this.#actions.includes(action) ? 0.2 : 0.7)) this.#release(action);
    }
  }

  readonly #useKey = (): void => {
    const rng = this.#rng;
    const action = rng.pick(this.#actions);
    if (this.#down.includes(action)) {
      this.#release(action);
    } else if (rng.next() < this.#tapChance) {
      this.#add('tap', action);
    } else {
      if (this.#down.length > 0 && rng.next() < 0.3) this.#release(rng.pick(this.#down));
      this.#down.push(action);
      this.#add('press', action);
    }
  };

  readonly #point = (): void => {
    const rng = this.#rng;
    const { width, height } = this.#controls.rom.screen;
    // The range is one pixel wider than the screen on each side, because a pointer can leave the screen.
    this.#add('point', `${rng.int(-1, width)} ${rng.int(-1, height)}`);
    if (this.#actions.length > 0 && rng.next() < 0.7) this.#add('tap', rng.pick(this.#actions));
  };

  readonly #type = (): void => {
    const rng = this.#rng;
    const { words } = this.#controls;
    const isWord = words.length > 0 && rng.next() < 0.4;
    this.#add('text', isWord ? rng.pick(words) + rng.pick(['', '', ' ', '\n']) : rng.pick(CHARACTERS));
  };

  #tilt(side: StickSide): void {
    const rng = this.#rng;
    const axis = (): number => rng.pick([0, -STICK_STEPS, STICK_STEPS, rng.int(-STICK_STEPS, STICK_STEPS)]);
    const [x, y] = [axis(), axis()];
    // A real stick moves within a circle.
    const scale = Math.min(1, STICK_STEPS / Math.sqrt(x * x + y * y));
    this.#add('stick', `${side} ${Math.trunc(x * scale)} ${Math.trunc(y * scale)}`);
  }

  #joinOrLeave(): void {
    const event = this.#rng.pick(['join', 'leave'] as const);
    if (event === 'leave') this.#down = [];
    this.#add(event, '');
  }

  #release(action: string): void {
    this.#down = this.#down.filter((other) => other !== action);
    this.#add('release', action);
  }

  #add(event: Row['event'], value: string): void {
    this.#rows.push({ tick: this.#tick, player: this.#seat, event, value });
  }
}

/** All of the items, or about half of them. */
function someOf<T>(items: readonly T[], rng: Rng): readonly T[] {
  const some = rng.next() < 0.3 ? items : items.filter(() => rng.next() < 0.5);
  return some.length > 0 ? some : items;
}

/** The short strings in a game's code, which is where its commands and passwords are. */
export function wordsIn(code: string): string[] {
  return [...new Set(Array.from(code.matchAll(/(["'`])(\w[\w ]{1,19})\1/g), (match) => match[2]!))];
}
