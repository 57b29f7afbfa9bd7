import { progressBar } from '../../common/text.js';
import type { Debug, Figure } from '../core/debug.js';
import type { Travel } from './display.js';
import type { Playback } from './playback.js';

/** The tick, the speed and the mode, such as `tick 40  1x  play`. */
export function describePlayback(playback: Playback): string {
  const position = playback.reviewing ? `${playback.ram.ticks}/${playback.furthest}` : playback.ram.ticks;
  return `tick ${position}  ${playback.clock.speed}x  ${modeOf(playback)}`;
}

function modeOf(playback: Playback): string {
  if (playback.rewinding) return 'rewind';
  if (playback.progress !== undefined) return `seeking ${progressBar(playback.progress)}`;
  if (playback.clock.paused) return 'paused';
  if (playback.ram.ended) return 'ended';
  return playback.reviewing ? 'replay' : 'play';
}

/** Where the player is in time, unless this is ordinary live play. */
export function travelOf(playback: Playback): Travel | undefined {
  const { stopped, reviewing, paused, firstTick, furthest, clock, tick } = playback;
  return stopped || reviewing || clock.speed !== 1
    ? { tick, firstTick, furthest, paused, speed: clock.speed }
    : undefined;
}

export function describeDebug({ tick, draw, input, rollbacks, rollbackDepth, skippedFrames }: Debug): string[] {
  const times = ({ mean, max }: Figure): string => `${mean.toFixed(2)}/${max.toFixed(1)}`;
  return [
    `mean/max ms: tick ${times(tick)}  draw ${times(draw)}  input ${times(input)}`,
    `rollbacks ${rollbacks}  depth ${rollbackDepth.mean.toFixed(0)}/${rollbackDepth.max}  skipped frames ${skippedFrames}`,
  ];
}
