import type { JSX, TargetedSubmitEvent } from 'preact';
import { useState } from 'preact/hooks';
import { ROW_EVENTS, type Row, type RowEvent, type RowRules } from '../../../inputs/row.js';
import { Button, type EditorProps } from './widgets.js';

/** What the value field suggests for the events that do not take an action. */
const PLACEHOLDERS: Partial<Record<RowEvent, string>> = {
  text: 'text',
  point: 'x y',
  stick: 'left 16 -32',
  join: '',
  leave: '',
  reseed: 'seed',
};

export function describeRow({ player, event, value }: Row, { players }: RowRules): string {
  const seat = players > 1 && player > 0 ? `${player} ` : '';
  return `${seat}${event} ${event === 'text' || event === 'reseed' ? JSON.stringify(value) : value}`.trim();
}

/** The rows of the current tick, as the file has them. Rows that have no lane, such as `text` and `stick`, are edited here. */
export function TickRows({ editor }: EditorProps): JSX.Element {
  const { tick, sequence, ram } = editor.studio;
  const [event, setEvent] = useState<RowEvent>('press');
  const add = (submit: TargetedSubmitEvent<HTMLFormElement>): void => {
    submit.preventDefault();
    const typed = String(new FormData(submit.currentTarget).get('value'));
    const value = event === 'text' ? typed.replaceAll('\\n', '\n').replaceAll('\\b', '\b') : typed;
    editor.edit((edited) => edited.withRow({ tick, player: editor.player, event, value }));
    (document.activeElement as HTMLElement | null)?.blur();
  };
  return (
    <div class="tick-rows">
      <ul>
        {sequence.rowsIn({ from: tick, to: tick + 1 }).map((row) => (
          <li key={row}>
            <code>{describeRow(row, ram.rom)}</code>
            <Button
              label="Remove this row"
              press={() => editor.edit((edited) => edited.withoutRows((other) => other === row))}
            >
              ×
            </Button>
          </li>
        ))}
      </ul>
      <form class="bar" onSubmit={add}>
        <select
          aria-label="Event"
          value={event}
          onChange={({ currentTarget }) => setEvent(currentTarget.value as RowEvent)}
        >
          {ROW_EVENTS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <input
          name="value"
          aria-label="Value"
          class="spacer"
          placeholder={PLACEHOLDERS[event] ?? 'action'}
          autocomplete="off"
        />
        <button type="submit">Add row</button>
      </form>
    </div>
  );
}
