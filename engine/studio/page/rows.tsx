import type { JSX, TargetedSubmitEvent } from 'preact';
import { useState } from 'preact/hooks';
import { isSaveRow, ROW_EVENTS, type Row, type RowEvent, type RowRules } from '../../../inputs/row.js';
import { checkSaveRow, resolveSaveData } from '../../../inputs/save-data.js';
import { factsOfRam } from '../../replay/start.js';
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

/** How many characters of a value are shown. */
const MAX_SHOWN = 32;

export function describeRow({ player, event, value }: Row, { players }: RowRules): string {
  const seat = players > 1 && player > 0 ? `${player} ` : '';
  const shown = value.length > MAX_SHOWN ? `${value.slice(0, MAX_SHOWN)}…` : value;
  return `${seat}${event} ${event === 'text' || event === 'reseed' ? JSON.stringify(shown) : shown}`.trim();
}

/** The rows of the current tick, as the file has them. Rows that have no lane, such as `text` and `stick`, are edited here. */
export function TickRows({ editor }: EditorProps): JSX.Element {
  const { tick, sequence, ram } = editor.studio;
  const [event, setEvent] = useState<RowEvent>('press');
  /** The save data in the form. It belongs to `row`, or else is for a new row. */
  const [save, setSave] = useState<{ readonly json: string; readonly row?: Row }>();
  const rows = sequence.rowsIn({ from: tick, to: tick + 1 });
  const { saveData: startingSave } = tick === 0 ? factsOfRam(ram) : {};
  const editSave = (data: unknown, row?: Row): void => setSave({ json: JSON.stringify(data, null, 2), row });
  // The row may have been undone, moved or removed since it was opened. Its text is then kept for a new row.
  const opened = save?.row && sequence.rows.includes(save.row) ? save.row : undefined;

  const submit = (submitted: TargetedSubmitEvent<HTMLFormElement>): void => {
    submitted.preventDefault();
    const typed = String(new FormData(submitted.currentTarget).get('value'));
    const { player } = editor;
    editor.edit((edited) => {
      if (!save) {
        const value = event === 'text' ? typed.replaceAll('\\n', '\n').replaceAll('\\b', '\b') : typed;
        return edited.withRow({ tick, player, event, value });
      }
      const value = checkSaveRow(typed);
      // It may be too long once the defaults are filled in.
      resolveSaveData(ram.rom.saveData, JSON.parse(value));
      setSave(undefined);
      return opened ? edited.withValue(opened, value) : edited.withRow({ tick, player, event: 'save', value });
    });
    (document.activeElement as HTMLElement | null)?.blur();
  };
  const chooseEvent = (chosen: RowEvent): void => {
    if (chosen === 'save') {
      editSave(ram.player(editor.player).saveData);
    } else {
      setSave(undefined);
      setEvent(chosen);
    }
  };

  return (
    <div class="tick-rows">
      <ul>
        {startingSave && (
          <li>
            <Button class="row" hint="Shows it, to add as a row" press={() => editSave(startingSave)}>
              starting save data
            </Button>
          </li>
        )}
        {rows.map((row) => (
          <li key={row}>
            {isSaveRow(row) ? (
              <Button class="row" hint="Edits it" press={() => editSave(JSON.parse(row.value), row)}>
                {describeRow(row, ram.rom)}
              </Button>
            ) : (
              <code>{describeRow(row, ram.rom)}</code>
            )}
            <Button
              label="Remove this row"
              press={() => editor.edit((edited) => edited.withoutRows((other) => other === row))}
            >
              ×
            </Button>
          </li>
        ))}
      </ul>
      <form class="bar" onSubmit={submit}>
        {save && (
          <textarea
            name="value"
            aria-label="Value"
            spellcheck={false}
            value={save.json}
            onInput={({ currentTarget }) => setSave({ ...save, json: currentTarget.value })}
          />
        )}
        <select
          aria-label="Event"
          value={save ? 'save' : event}
          onChange={({ currentTarget }) => chooseEvent(currentTarget.value as RowEvent)}
        >
          {ROW_EVENTS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {save ? (
          <Button press={() => setSave(undefined)}>Cancel</Button>
        ) : (
          <input
            name="value"
            aria-label="Value"
            class="spacer"
            placeholder={PLACEHOLDERS[event] ?? 'action'}
            autocomplete="off"
          />
        )}
        <button type="submit">{opened ? 'Change row' : 'Add row'}</button>
      </form>
    </div>
  );
}
