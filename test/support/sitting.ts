import { RAM } from 'rcade';
import { UserError } from '../../common/errors.js';
import { Machine } from '../../engine/core/machine.js';
import { Feed } from '../../engine/play/follow/feed.js';
import { LocalTarget } from '../../engine/play/follow/local.js';
import { LocalSession } from '../../engine/play/local-session.js';
import { HashedRun } from '../../engine/replay/hashed-run.js';
import { replayOf } from '../../engine/replay/load.js';
import { Recording } from '../../engine/replay/recording.js';
import { parseDocument } from '../../inputs/csv/document.js';
import { EntryReader } from '../../inputs/csv/reader.js';
import { formatReplay } from '../../inputs/csv/writer.js';
import { straight } from './games.js';

export const EPOCH = 1_800_000_000;

export const readReplay = (text, rom) => replayOf(parseDocument('test.csv', Buffer.from(text)), rom);

/** The ticks of a replay's text whose hashes the straight run does not give. */
export function staleHashes(text, rom) {
  const { rows, hashes, seed, settings, saveData, start } = readReplay(text, rom);
  const ram = straight(rom, rows, 0, start ? { checkpoint: start.bytes } : { seed, settings, saveData });
  return [...hashes]
    .sort(([a], [b]) => a - b)
    .filter(([tick, hash]) => {
      ram.seek(tick);
      return ram.hash() !== hash;
    })
    .map(([tick]) => tick);
}

/** A session on a virtual clock, with its storage, tape and followed file in memory. */
export class Sitting {
  time = 0;
  notices = [];
  abandoned = [];
  slots = new Map();
  tape = { text: '', rewrites: 0 };

  constructor(
    rom,
    { seed = '0', rows = [], history, saveData, file = { path: 'inputs.csv', poll() {} }, ...options } = {},
  ) {
    const ram = RAM.init(rom, { seed, history, saveData });
    ram.inputs.insert(rows);
    const now = () => this.time;
    const storage = {
      keepAbandoned: (replay) => `cut ${this.abandoned.push(formatReplay(replay))}`,
      saveSlot: (slot, replay) => `slot ${this.slots.set(slot, formatReplay(replay)).size}`,
      loadSlot: (slot) => {
        if (!this.slots.has(slot)) throw new UserError('empty');
        return readReplay(this.slots.get(slot), rom);
      },
    };
    this.session = new LocalSession(
      new HashedRun(new Machine(ram)),
      { now, storage, notify: (text) => this.notices.push(text), ...options.services },
      options,
    );
    this.playback = this.session.playback;
    this.feed = new Feed(file, new LocalTarget(this.session, { now, date: () => EPOCH + this.time }));
    this.reader = new EntryReader('growing');
    this.#record();
  }

  #record() {
    this.recorded = this.playback.run;
    this.recording = new Recording(this.recorded, {
      append: (lines) => {
        this.tape.text += lines;
      },
      rewrite: (text) => {
        this.tape = { text, rewrites: this.tape.rewrites + 1 };
      },
    });
  }

  get ram() {
    return this.playback.ram;
  }

  get rows() {
    return [...this.ram.inputs].map(({ tick, event, value }) => `${tick} ${event} ${value}`);
  }

  /** Lets this many sixtieths of a second pass. */
  frames(count = 1) {
    for (let frame = 0; frame < count; frame++) {
      this.time += 1 / 60;
      this.settle();
    }
    return this;
  }

  settle() {
    this.feed.update();
    while (!this.session.update());
    return this;
  }

  key(key, down, pad) {
    this.session.hear({ type: 'key', key, down, pad });
  }

  tap(key, pad) {
    this.key(key, true, pad);
    this.key(key, false, pad);
    return this.settle();
  }

  command(line) {
    this.session.command(line);
    return this.settle();
  }

  append(text) {
    this.feed.add(this.reader.read(text));
    return this.settle();
  }

  replace(text) {
    this.reader = new EntryReader('growing');
    this.feed.replace(this.reader.read(text));
    return this.settle();
  }

  flush() {
    if (this.recorded !== this.playback.run) this.#record();
    this.recording.flush(this.playback.furthest);
    return this.tape.text;
  }

  straightHash() {
    const { rom, inputs, ticks, seed } = this.ram;
    return straight(rom, [...inputs], ticks, { seed }).hash();
  }
}
