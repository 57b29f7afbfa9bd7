import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button, type EditorProps } from './widgets.js';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16];

// biome-ignore format: a table
const ICONS = {
  start: 'M2 2h2v10H2zM12 2v10L5 7z', back: 'M10 3v8L4 7z', play: 'M3 1v12l10-6z', pause: 'M3 2h3v10H3zM8 2h3v10H8z',
  forward: 'M4 3v8l6-4z', end: 'M10 2h2v10h-2zM2 2v10l7-5z', record: 'M7 2a5 5 0 1 0 0 10A5 5 0 1 0 7 2',
};

function Icon({ name }: { readonly name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg viewBox="0 0 14 14" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface NumberListProps {
  readonly label: string;
  readonly numbers: readonly number[];
  readonly value: number;
  readonly describe: (value: number) => string;
  readonly choose: (value: number) => void;
}

/** A choice with the mouse gives the keys back to the shortcuts. With the keyboard, the list keeps them until Escape. */
function NumberList({ label, numbers, value, describe, choose }: NumberListProps): JSX.Element {
  const last = useRef({ wasKey: false }).current;
  return (
    <select
      aria-label={label}
      value={value}
      onKeyDown={() => Object.assign(last, { wasKey: true })}
      onPointerDown={() => Object.assign(last, { wasKey: false })}
      onChange={({ currentTarget }) => {
        choose(Number(currentTarget.value));
        if (!last.wasKey) currentTarget.blur();
      }}
    >
      {numbers.map((number) => (
        <option key={number} value={number}>
          {describe(number)}
        </option>
      ))}
    </select>
  );
}

/** Formats a tick as a time, such as `1:07.50`. */
function timeOf(tick: number, framerate: number): string {
  const hundredths = Math.floor((100 * tick) / framerate);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

export function PlaybackBar({ editor }: EditorProps): JSX.Element {
  const { studio } = editor;
  const { clock, tick, sequence, ram } = studio;
  const jump = (name: keyof typeof ICONS, label: string, target: number): JSX.Element => (
    <Button label={label} press={() => editor.seek(target)}>
      <Icon name={name} />
    </Button>
  );
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement !== field.current) field.current!.value = String(tick);
  });
  return (
    <div class="bar playback">
      {jump('start', 'Go to the start', studio.firstTick)}
      {jump('back', 'Step back', tick - 1)}
      <Button label={clock.paused ? 'Play' : 'Pause'} hint="Space" class="wide" press={() => editor.togglePlay()}>
        <Icon name={clock.paused ? 'play' : 'pause'} />
      </Button>
      {jump('forward', 'Step forward', tick + 1)}
      {jump('end', 'Go to the end', sequence.length)}
      <Button label="Record" hint="R, and Escape to stop" class="record" press={() => editor.toggleRecording()}>
        <Icon name="record" />
      </Button>
      {ram.rom.players > 1 && (
        <NumberList
          label="Player"
          numbers={ram.players.map(({ number }) => number)}
          value={editor.player}
          describe={(player) => `player ${player}`}
          choose={(player) => Object.assign(editor, { player })}
        />
      )}
      <NumberList
        label="Speed"
        numbers={SPEEDS}
        value={clock.speed}
        describe={(speed) => `${speed}×`}
        choose={(speed) => Object.assign(clock, { speed })}
      />
      <span class="spacer" />
      <label class="dim">
        tick{' '}
        <input
          id="tick"
          inputMode="numeric"
          ref={field}
          onFocus={() => field.current!.select()}
          onChange={({ currentTarget }) => {
            if (Number.isFinite(Number(currentTarget.value))) editor.seek(Number(currentTarget.value));
            currentTarget.blur();
          }}
        />{' '}
        of {sequence.length}
      </label>
      <code>{timeOf(tick, ram.rom.framerate)}</code>
    </div>
  );
}
