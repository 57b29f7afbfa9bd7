import type { JSX, TargetedEvent } from 'preact';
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

/** A change handler for a number. It also takes the focus from the field, so that the shortcuts work again. */
function onNumber(run: (value: number) => void): (event: TargetedEvent<HTMLInputElement | HTMLSelectElement>) => void {
  return ({ currentTarget }) => {
    if (Number.isFinite(Number(currentTarget.value))) run(Number(currentTarget.value));
    currentTarget.blur();
  };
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
      {jump('start', 'Go to the start', 0)}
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
        <select
          aria-label="Player"
          value={editor.player}
          onChange={onNumber((player) => Object.assign(editor, { player }))}
        >
          {ram.players.map(({ number }) => (
            <option key={number} value={number}>
              player {number}
            </option>
          ))}
        </select>
      )}
      <select aria-label="Speed" value={clock.speed} onChange={onNumber((speed) => Object.assign(clock, { speed }))}>
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <span class="spacer" />
      <label class="dim">
        tick{' '}
        <input
          id="tick"
          inputMode="numeric"
          ref={field}
          onFocus={() => field.current!.select()}
          onChange={onNumber((to) => editor.seek(to))}
        />{' '}
        of {sequence.length}
      </label>
      <code>{timeOf(tick, ram.rom.framerate)}</code>
    </div>
  );
}
