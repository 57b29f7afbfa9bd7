import { messageOf, UserError } from '../../../common/errors.js';
import type { Speaker } from '../../audio/jukebox.js';
import { SAMPLE_RATE } from '../../audio/synth.js';
import { loadSdl, type SdlAudio } from './sdl.js';

/** This machine's audio device. Throws a UserError that gives the reason if there is none. */
export function openSpeaker(): Speaker {
  const { audio } = loadSdl();
  // Opening a missing device makes ALSA print many lines of errors.
  if (!audio.devices.some(({ type }) => type === 'playback')) throw new UserError('there is no audio device');
  let device: SdlAudio;
  try {
    device = audio.openDevice(
      { type: 'playback' },
      { channels: 2, frequency: SAMPLE_RATE, format: 'f32', buffered: 512 },
    );
  } catch (error) {
    throw new UserError(`the audio device cannot be opened (${messageOf(error).replace(/.*error: /, '')})`);
  }
  device.play();
  // An unplugged device closes itself, and accepts no more samples.
  return {
    get queued() {
      return device.closed ? Infinity : device.queued / Float32Array.BYTES_PER_ELEMENT / 2 / SAMPLE_RATE;
    },
    write(samples) {
      if (!device.closed) device.enqueue(Buffer.from(samples.buffer));
    },
    close() {
      if (!device.closed) device.close();
    },
  };
}
