import { now } from '../../../common/system/time.js';
import type { Speaker } from '../../audio/jukebox.js';
import { SAMPLE_RATE } from '../../audio/synth.js';

/** Seconds between writing a first sample and playing it, so that the next ones arrive in time. */
const START_DELAY = 0.03;
/** The most seconds to queue. A server whose clock runs faster than the sound card's would get ever further ahead. */
const MAX_QUEUED = 0.25;
/** Seconds that a browser may take to start the audio after a gesture that it accepts. */
const WAKE_TIME = 0.5;

/** Plays through Web Audio. Browsers allow that only after a key or a touch, and until then samples are dropped. */
export class WebSpeaker implements Speaker {
  #context: AudioContext | undefined;
  /** The sample at which the queue runs out. Buffers that start on whole samples join without a click. */
  #end = 0;
  /** When the player first pressed or touched something. */
  #wokenAt = Infinity;
  #hasDropped = false;

  /** A key or a touch inside `target` starts the audio. */
  constructor(target: EventTarget = window, signal?: AbortSignal) {
    // Browsers differ in which events count, and a finger's drag may end with only `touchend`.
    for (const gesture of ['keydown', 'pointerdown', 'pointerup', 'touchend', 'click'])
      target.addEventListener(gesture, () => this.wake(), { signal });
  }

  /** The game has had sound to play, but the browser has accepted no gesture so far. iOS accepts no drag. */
  get isRefused(): boolean {
    return this.#hasDropped && this.#context?.state !== 'running' && now() - this.#wokenAt > WAKE_TIME;
  }

  get queued(): number {
    return this.#context?.state === 'running' ? Math.max(0, this.#end / SAMPLE_RATE - this.#context.currentTime) : 0;
  }

  /** Call this when the player presses something. A pad's button fires no event that the speaker could listen to. */
  wake(): void {
    this.#wokenAt = Math.min(this.#wokenAt, now());
    this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    // It rejects if the speaker is closed while the browser still refuses to play.
    if (this.#context.state !== 'running') this.#context.resume().catch(() => {});
  }

  write(samples: Float32Array): void {
    const context = this.#context;
    this.#hasDropped = context?.state !== 'running';
    if (context?.state !== 'running' || this.queued > MAX_QUEUED) return;
    if (this.queued === 0) this.#end = Math.ceil((context.currentTime + START_DELAY) * SAMPLE_RATE);
    this.#play(context, samples);
    this.#end += samples.length / 2;
  }

  close(): void {
    void this.#context?.close();
    this.#context = undefined;
  }

  #play(context: AudioContext, samples: Float32Array): void {
    // An iPhone's silent switch mutes Web Audio, unless the page says that its sound is content, as a video's is.
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession?.type === 'auto') audioSession.type = 'playback';
    const buffer = context.createBuffer(2, samples.length / 2, SAMPLE_RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let at = 0; at < channel.length; at++) channel[at] = samples[2 * at + side]!;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#end / SAMPLE_RATE);
  }
}
