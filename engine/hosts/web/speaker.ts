import type { Speaker } from '../../audio/jukebox.js';
import { SAMPLE_RATE } from '../../audio/synth.js';

/** Seconds between the writing of a first sample and its playing, so that the next ones arrive in time. */
const START_DELAY = 0.03;
/** Seconds. A server whose clock runs faster than the sound card's would otherwise get ever further ahead. */
const MAX_QUEUED = 0.25;

/** Plays through Web Audio. Browsers allow that only after a key or a touch, and until then samples are dropped. */
export class WebSpeaker implements Speaker {
  #context: AudioContext | undefined;
  /** The sample at which what has been written runs out. Whole samples join with no click. */
  #end = 0;

  constructor() {
    for (const gesture of ['keydown', 'pointerup']) {
      addEventListener(gesture, () => {
        this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
        void this.#context.resume();
      });
    }
  }

  get queued(): number {
    return this.#context?.state === 'running' ? Math.max(0, this.#end / SAMPLE_RATE - this.#context.currentTime) : 0;
  }

  write(samples: Float32Array): void {
    const context = this.#context;
    if (context?.state !== 'running' || this.queued > MAX_QUEUED) return;
    const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
    buffer.getChannelData(0).set(samples);
    if (this.queued === 0) this.#end = Math.ceil((context.currentTime + START_DELAY) * SAMPLE_RATE);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / SAMPLE_RATE);
    this.#end += samples.length;
  }
}
