import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import type { Pin, Track } from '../model/pins.js';
import { Button, colorOf, type OnDesk, useSize } from './parts.js';
import { Playhead, scrubbing } from './timeline.js';

export function Plots({ desk }: OnDesk): JSX.Element {
  return (
    <div class="plots">
      {desk.studio.pins.map((pin, index) => (
        <PinPanel key={pin.name} desk={desk} pin={pin} color={colorOf(index)} />
      ))}
    </div>
  );
}

interface OnPin extends OnDesk {
  readonly pin: Pin;
  readonly color: string;
}

function PinPanel({ desk, pin, color }: OnPin): JSX.Element {
  const { studio } = desk;
  const { reached } = studio.survey;
  const valueOn = (tick: number): string =>
    tick > reached ? '' : pin.tracks.map((track) => track.describe(track.values[tick]!)).join(', ');
  return (
    <div class="pin" data-pin={pin.name}>
      <div class="bar">
        <code style={{ color }}>{pin.name}</code>
        <code class="spacer">{valueOn(studio.ram.ticks)}</code>
        {studio.surveyed && <span class="dim ending">ends as {valueOn(reached)}</span>}
        {pin.tracks.length > 1 && (
          <label class="dim" title="For a game on a grid, this is the side of a cell">
            pixels a unit{' '}
            <input
              defaultValue={String(pin.scale)}
              onInput={({ currentTarget }) => Object.assign(pin, { scale: Number(currentTarget.value) || 1 })}
            />
          </label>
        )}
        <Button label="Last change" hint="Shift+N" press={() => desk.findChange(-1, [pin])}>
          ‹
        </Button>
        <Button label="Next change" hint="N" press={() => desk.findChange(1, [pin])}>
          ›
        </Button>
        <Button label="Unpin" press={() => studio.unpin(pin)}>
          ×
        </Button>
      </div>
      {pin.tracks.map((track) => (
        <Plot
          key={track}
          desk={desk}
          track={track}
          color={color}
          axis={pin.tracks.length > 1 ? String(track.path.at(-1)) : ''}
        />
      ))}
    </div>
  );
}

interface PlotProps extends OnDesk {
  readonly track: Track;
  readonly color: string;
  readonly axis: string;
}

function Plot({ desk, track, color, axis }: PlotProps): JSX.Element {
  const [holder, size] = useSize<HTMLDivElement>();
  const plot = useRef<uPlot>(null);
  const { from, to } = desk.view;
  const { reached } = desk.studio.survey;
  const summary = track.summary(
    Math.floor(from),
    Math.min(reached, Math.ceil(to)),
    Math.ceil((to - from) / (size.width || 1)),
  );
  useLayoutEffect(() => {
    const options: uPlot.Options = {
      ...size,
      padding: [4, 0, 4, 0],
      cursor: { show: false },
      legend: { show: false },
      // On a screen, y grows downwards.
      scales: {
        x: { time: false },
        y: { dir: axis === 'y' ? -1 : 1, range: (_, low, high) => (low < high ? [low, high] : [low - 1, low + 1]) },
      },
      axes: [{ show: false }, { show: false }],
      series: [{}, { stroke: color, width: 1.25, points: { show: false }, paths: uPlot.paths.stepped!({ align: 1 }) }],
    };
    const created = new uPlot(options, [[], []], holder.current!);
    plot.current = created;
    return () => created.destroy();
  }, [size, color]);
  useLayoutEffect(() => {
    plot.current!.setData([summary.ticks, summary.values], false);
    plot.current!.setScale('x', { min: from, max: to });
  }, [size, color, summary, from, to]);
  const ends = [summary.high, summary.low].map((value) => track.describe(value));
  return (
    <div class="track plot">
      <ul>
        <li>{ends[Number(axis === 'y')]}</li>
        <li class="axis">{axis}</li>
        <li>{ends[Number(axis !== 'y')]}</li>
      </ul>
      <div {...scrubbing(desk)}>
        <div ref={holder} class="chart" />
        <Playhead desk={desk} />
      </div>
    </div>
  );
}
