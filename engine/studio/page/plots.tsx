import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import type { Pin, TimeSeries } from '../model/pins.js';
import { Playhead, scrubbing } from './timeline.js';
import { Button, colorOf, type EditorProps, useSize } from './widgets.js';

export function Plots({ editor }: EditorProps): JSX.Element {
  return (
    <div class="plots">
      {editor.studio.pins.map((pin, index) => (
        <PinPanel key={pin.name} editor={editor} pin={pin} color={colorOf(index)} />
      ))}
    </div>
  );
}

interface PinProps extends EditorProps {
  readonly pin: Pin;
  readonly color: string;
}

function PinPanel({ editor, pin, color }: PinProps): JSX.Element {
  const { studio } = editor;
  const { reached } = studio.background;
  const valueOn = (tick: number): string =>
    tick > reached ? '' : pin.series.map((series) => series.describe(series.at(tick))).join(', ');
  return (
    <div class="pin" data-pin={pin.name}>
      <div class="bar">
        <code style={{ color }}>{pin.name}</code>
        <code class="spacer">{valueOn(studio.ram.ticks)}</code>
        {studio.playedThrough && <span class="dim ending">ends as {valueOn(reached)}</span>}
        {pin.isPosition && (
          <label class="dim" title="For a game on a grid, this is the side of a cell">
            pixels per unit{' '}
            <input
              defaultValue={String(pin.scale)}
              onInput={({ currentTarget }) => Object.assign(pin, { scale: Number(currentTarget.value) || 1 })}
            />
          </label>
        )}
        <Button label="Previous change" hint="Shift+N" press={() => editor.findChange(-1, [pin])}>
          ‹
        </Button>
        <Button label="Next change" hint="N" press={() => editor.findChange(1, [pin])}>
          ›
        </Button>
        <Button label="Unpin" press={() => studio.unpin(pin)}>
          ×
        </Button>
      </div>
      {pin.series.map((series) => (
        <Plot
          key={series}
          editor={editor}
          series={series}
          color={color}
          axis={pin.isPosition ? String(series.path.at(-1)) : ''}
        />
      ))}
    </div>
  );
}

interface PlotProps extends EditorProps {
  readonly series: TimeSeries;
  readonly color: string;
  readonly axis: string;
}

function Plot({ editor, series, color, axis }: PlotProps): JSX.Element {
  const [holder, size] = useSize<HTMLDivElement>();
  const plot = useRef<uPlot>(null);
  const { from, to } = editor.view;
  const { reached } = editor.studio.background;
  const plotData = series.plotData(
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
      scales: {
        x: { time: false },
        // On a screen, y grows downwards.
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
    plot.current!.setData([plotData.ticks, plotData.values], false);
    plot.current!.setScale('x', { min: from, max: to });
  }, [size, color, plotData, from, to]);
  const ends = [plotData.high, plotData.low].map((value) => series.describe(value));
  return (
    <div class="chart-row plot">
      <ul>
        <li>{ends[Number(axis === 'y')]}</li>
        <li class="axis">{axis}</li>
        <li>{ends[Number(axis !== 'y')]}</li>
      </ul>
      <div {...scrubbing(editor)}>
        <div ref={holder} class="chart" />
        <Playhead editor={editor} />
      </div>
    </div>
  );
}
