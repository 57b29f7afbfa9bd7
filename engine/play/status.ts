import { progressBar } from '../../common/text.js';
import type { Debug, Figure } from '../core/debug.js';
import type { Control } from './dispatcher.js';
import type { InputMapper } from './input-mapper.js';
import type { Playback } from './playback.js';

/** Tick, speed and mode. */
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

/** Lists the game's keys, and then the keys of the controls that the game leaves free. */
export function helpLines(name: string, mapper: InputMapper, controls: readonly Control[]): string[] {
  const { bindings, players } = mapper.keyboard;
  const game = new Map<string, string[]>();
  for (const { key, player, action } of bindings) {
    const label = players > 1 ? `p${player} ${action}` : action;
    if (!key.startsWith('pad-')) game.set(label, [...(game.get(label) ?? []), key]);
  }
  const engine = controls.flatMap(({ keys, help }) => {
    const free = keys.filter((key) => !mapper.isTaken(key));
    return free.length > 0 ? [`${free.join(' ').padEnd(16)}${help}`] : [];
  });
  const keys = [...game].map(([label, bound]) => `${label}: ${bound.join(' ')}`).join(',  ');
  return [`${name}  ${keys}`, '', ...engine];
}

export function describeDebug({ tick, draw, input, rollbacks, rollbackDepth, skippedFrames }: Debug): string[] {
  const times = ({ mean, max }: Figure): string => `${mean.toFixed(2)}/${max.toFixed(1)}`;
  return [
    `mean/max ms: tick ${times(tick)}  draw ${times(draw)}  input ${times(input)}`,
    `rollbacks ${rollbacks}  depth ${rollbackDepth.mean.toFixed(0)}/${rollbackDepth.max}  skipped frames ${skippedFrames}`,
  ];
}
