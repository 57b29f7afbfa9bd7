import type { Debug, Figure } from '../core/debug.js';
import type { Deck } from './deck.js';
import type { Devices } from './devices.js';

export function progressBar(share: number, width = 20): string {
  const done = Math.floor(share * width);
  return `[${'#'.repeat(done)}${'-'.repeat(width - done)}] ${Math.floor(100 * share)}%`;
}

/** Tick, speed and mode. */
export function describeDeck(deck: Deck): string {
  const position = deck.reviewing ? `${deck.ram.ticks}/${deck.furthest}` : deck.ram.ticks;
  return `tick ${position}  ${deck.clock.speed}x  ${modeOf(deck)}`;
}

function modeOf(deck: Deck): string {
  if (deck.rewinding) return 'rewind';
  if (deck.progress !== undefined) return `seeking ${progressBar(deck.progress)}`;
  if (deck.clock.paused) return 'paused';
  if (deck.ram.ended) return 'ended';
  return deck.reviewing ? 'replay' : 'play';
}

/** The game's keys, then the engine's that the game leaves free. */
export function helpLines(name: string, devices: Devices): string[] {
  const { bindings, players } = devices.keyboard;
  const game = new Map<string, string[]>();
  for (const { key, player, action } of bindings) {
    const label = players > 1 ? `p${player} ${action}` : action;
    if (!key.startsWith('pad-')) game.set(label, [...(game.get(label) ?? []), key]);
  }
  const controls = devices.controls.flatMap(({ keys, help }) => {
    const free = keys.filter((key) => !devices.isTaken(key));
    return free.length > 0 ? [`${free.join(' ').padEnd(16)}${help}`] : [];
  });
  const keys = [...game].map(([label, bound]) => `${label}: ${bound.join(' ')}`).join(',  ');
  return [`${name}  ${keys}`, '', ...controls];
}

export function describeDebug({ tick, draw, input, rollbacks, rollbackDepth, skippedFrames }: Debug): string[] {
  const times = ({ mean, max }: Figure): string => `${mean.toFixed(2)}/${max.toFixed(1)}`;
  return [
    `mean/max ms: tick ${times(tick)}  draw ${times(draw)}  input ${times(input)}`,
    `rollbacks ${rollbacks}  depth ${rollbackDepth.mean.toFixed(0)}/${rollbackDepth.max}  skipped frames ${skippedFrames}`,
  ];
}
