import { type Binding, bindingsOfPad } from '../../inputs/keys.js';
import type { Control } from './dispatcher.js';
import type { Help, HelpRow } from './display.js';
import type { InputMapper } from './input-mapper.js';
import { touchButtonsOf } from './labels.js';

const ARROWS: Readonly<Record<string, string>> = { 'pad-up': '↑', 'pad-down': '↓', 'pad-left': '←', 'pad-right': '→' };

/** Lists the game's buttons on the device in use. For a keyboard, it also lists the controls that have a free key. */
export function helpFor(title: string, mapper: InputMapper, controls: readonly Control[]): Help {
  const { bindings, players } = mapper.keyboard;
  if (mapper.device === 'pad') return { title, game: padRows(bindings), engine: [] };
  if (mapper.device === 'touch') return { title, game: touchRows(mapper), engine: [] };
  const game = bindings
    .filter(({ key }) => !key.startsWith('pad-'))
    .map(({ key, player, action }) => [key, players > 1 ? `p${player} ${action}` : action] as const);
  const engine = controls.flatMap(({ keys, help }) =>
    keys.filter((key) => !mapper.isTaken(key)).map((key) => [key, help] as const),
  );
  return { title, game: grouped(game), engine: grouped(engine) };
}

/** The help as plain text. */
export function helpLines({ title, game, engine }: Help): string[] {
  const keys = game.map(([buttons, meaning]) => `${meaning}: ${buttons.join(' ')}`).join(',  ');
  return [`${title}  ${keys}`, '', ...engine.map(([buttons, meaning]) => `${buttons.join(' ').padEnd(16)}${meaning}`)];
}

function padRows(bindings: readonly Binding[]): HelpRow[] {
  return grouped(bindingsOfPad(bindings, 1).map(({ key, action }) => [key.replace('pad-', ''), action]));
}

function touchRows({ keyboard: { bindings }, wants }: InputMapper): HelpRow[] {
  const tap = bindings.find(({ key }) => key === 'mouse-left')?.action ?? (wants.pointer ? 'point' : undefined);
  return grouped([
    ...touchButtonsOf(bindings).map(({ key, action }) =>
      key in ARROWS
        ? ([ARROWS[key]!, key === `pad-${action}` ? 'directions' : action] as const)
        : ([action, 'buttons'] as const),
    ),
    ...(tap === undefined ? [] : [['tap the picture', tap] as const]),
    ...(wants.typed ? [['type', 'buttons'] as const] : []),
  ]);
}

/** Puts the buttons that have the same meaning in one row. */
function grouped(pairs: readonly (readonly [button: string, meaning: string])[]): HelpRow[] {
  const rows = new Map<string, string[]>();
  for (const [button, meaning] of pairs) rows.set(meaning, [...(rows.get(meaning) ?? []), button]);
  return Array.from(rows, ([meaning, buttons]) => [buttons, meaning]);
}
