import type { JSX, TargetedSubmitEvent } from 'preact';
import { ROW_EVENTS, type Row, type RowEvent, type RowRules } from '../../../inputs/row.js';
import { Button, type OnDesk } from './parts.js';

export function describeRow({ player, event, value }: Row, { players }: RowRules): string {
  const seat = players > 1 && player > 0 ? `${player} ` : '';
  return `${seat}${event} ${event === 'text' || event === 'reseed' ? JSON.stringify(value) : value}`.trim();
}

/** The rows of the current tick, as the file has them. Text, the pointer and the seats are edited here. */
export function TickRows({ desk }: OnDesk): JSX.Element {
  const { tick, sheet, ram } = desk.studio;
  const add = (submit: TargetedSubmitEvent<HTMLFormElement>): void => {
    submit.preventDefault();
    const fields = new FormData(submit.currentTarget);
    const event = fields.get('event') as RowEvent;
    const typed = String(fields.get('value'));
    const value = event === 'text' ? typed.replaceAll('\\n', '\n').replaceAll('\\b', '\b') : typed;
    desk.edit((edited) => edited.withRow({ tick, player: desk.player, event, value }));
    (document.activeElement as HTMLElement | null)?.blur();
  };
  return (
    <div class="tick-rows">
      <ul>
        {sheet.rowsIn({ from: tick, to: tick + 1 }).map((row) => (
          <li key={row}>
            <code>{describeRow(row, ram.rom)}</code>
            <Button
              label="Remove this row"
              press={() => desk.edit((edited) => edited.withoutRows((other) => other === row))}
            >
              ×
            </Button>
          </li>
        ))}
      </ul>
      <form class="bar" onSubmit={add}>
        <select name="event" aria-label="Event">
          {ROW_EVENTS.map((event) => (
            <option key={event}>{event}</option>
          ))}
        </select>
        <input name="value" aria-label="Value" class="spacer" placeholder="value" autocomplete="off" />
        <button type="submit">Add row</button>
      </form>
    </div>
  );
}
