import { inWords } from '../../common/text.js';
import { type Binding, bindingsOfPad } from '../../inputs/keys.js';
import { type Control, MENU } from './dispatcher.js';
import type { Help, HelpRow } from './display.js';
import type { InputMapper } from './input-mapper.js';
import { touchButtonsOf } from './labels.js';
import { HELD_FOR_MENU } from './menu-gate.js';

const ARROWS: Readonly<Record<string, string>> = { 'pad-up': '↑', 'pad-down': '↓', 'pad-left': '←', 'pad-right': '→' };

/** Lists the game's buttons on the device in use. It also lists the controls that have a free button. */
export function helpFor(title: string, mapper: InputMapper, controls: readonly Control[]): Help {
  const { bindings, players } = mapper.keyboard;
  if (mapper.device === 'touch') return { title, game: touchRows(mapper), engine: [] };
  const game = bindings
    .filter(({ key }) => !key.startsWith('pad-'))
    .map(({ key, player, action }) => [key, players > 1 ? `p${player} ${inWords(action)}` : inWords(action)] as const);
  return {
    title,
    game: mapper.device === 'pad' ? padRows(bindings) : grouped(game),
    engine: engineRows(mapper, controls),
  };
}

/** The help as plain text. */
export function helpLines({ title, game, engine }: Help): string[] {
  const keys = game.map(([buttons, meaning]) => `${meaning}: ${buttons.join(' ')}`).join(',  ');
  return [`${title}  ${keys}`, '', ...engine.map(([buttons, meaning]) => `${buttons.join(' ').padEnd(16)}${meaning}`)];
}

function engineRows(mapper: InputMapper, controls: readonly Control[]): HelpRow[] {
  const pairs = controls.flatMap((control) =>
    control.keys
      .filter((key) => key.startsWith('pad-') === (mapper.device === 'pad'))
      .filter((key) => !mapper.isTaken(key) || (control === MENU && HELD_FOR_MENU.includes(key)))
      .map((key) => [`${mapper.isTaken(key) ? 'hold ' : ''}${key.replace('pad-', '')}`, control.help] as const),
  );
  return grouped(pairs);
}

function padRows(bindings: readonly Binding[]): HelpRow[] {
  return grouped(bindingsOfPad(bindings, 1).map(({ key, action }) => [key.replace('pad-', ''), inWords(action)]));
}

function touchRows({ keyboard: { touchBindings: bindings }, wants }: InputMapper): HelpRow[] {
  const tap = bindings.find(({ key }) => key === 'mouse-left')?.action ?? (wants.pointer ? 'point' : undefined);
  return grouped([
    ...touchButtonsOf(bindings).map(({ key, action }) =>
      key in ARROWS
        ? ([ARROWS[key]!, key === `pad-${action}` ? 'directions' : inWords(action)] as const)
        : ([inWords(action), 'buttons'] as const),
    ),
    ...(tap === undefined ? [] : [['tap the picture', inWords(tap)] as const]),
    ...(wants.typed ? [['type', 'buttons'] as const, ['enter', 'buttons'] as const] : []),
  ]);
}

/** Puts the buttons that have the same meaning in one row. */
function grouped(pairs: readonly (readonly [button: string, meaning: string])[]): HelpRow[] {
  const rows = new Map<string, string[]>();
  for (const [button, meaning] of pairs) rows.set(meaning, [...(rows.get(meaning) ?? []), button]);
  return Array.from(rows, ([meaning, buttons]) => [buttons, meaning]);
}
