import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { AnyRAM } from '../../core/ram.js';
import { isContainer, nameOf } from '../../state/inspect/index.js';
import { Inspector, type TreeLine } from '../model/inspector.js';
import { canPin, isPosition } from '../model/pins.js';
import { treeOf } from '../model/tree.js';
import { Button, colorOf, type EditorProps, px } from './widgets.js';

export function InspectorPanel({ editor }: EditorProps): JSX.Element {
  const { machine, ram, before, clock, arrived } = editor.studio;
  const [inspector] = useState(() => new Inspector());
  const revisions = [machine, before].map((it) => it?.timeline.revision);
  const lines = useMemo(
    () => inspector.lines(() => treeOf(machine), before && (() => treeOf(before))),
    [ram, inspector.revision, ...revisions],
  );
  const isStill = clock.paused && arrived;
  const hash = useMemo(() => (isStill ? hashOf(ram) : ''), [ram, isStill, revisions[0]]);
  return (
    <>
      <div class="bar">
        <h2 class="spacer">RAM</h2>
        <code class="dim" id="hash">
          {hash}
        </code>
      </div>
      <ul class="tree">
        {lines.map((line) => (
          <InspectorLine key={`${nameOf(line.path)} ${line.more}`} editor={editor} inspector={inspector} line={line} />
        ))}
      </ul>
    </>
  );
}

function hashOf(ram: AnyRAM): string {
  try {
    return ram.hash();
  } catch (error) {
    if (error instanceof CartridgeError) return 'no hash';
    throw error;
  }
}

function InspectorLine({
  editor,
  inspector,
  line,
}: EditorProps & { readonly inspector: Inspector; readonly line: TreeLine }): JSX.Element {
  const { studio } = editor;
  const { path, label, value, text, open, was, more } = line;
  const style = { paddingLeft: px(12 * (path.length - Number(!more)) + 4) };
  if (more) {
    return (
      <li style={style}>
        <Button class="key leaf" press={() => inspector.showMore(path)}>
          show more
        </Button>
      </li>
    );
  }
  const name = nameOf(path);
  const pinned = studio.pins.findIndex((pin) => pin.name === name);
  return (
    <li
      style={style}
      data-path={name}
      class={was === undefined ? '' : 'changed'}
      title={was && !isContainer(value) ? `was ${was}` : undefined}
    >
      {isContainer(value) ? (
        <Button class={open ? 'key open' : 'key'} press={() => inspector.toggle(path)}>
          {label}
        </Button>
      ) : (
        <span class="key leaf">{label}</span>
      )}
      <span class={`value ${typeof value}`}>{text}</span>
      {canPin(value) && (
        <span class="pinner" style={pinned < 0 ? {} : { color: colorOf(pinned), opacity: 1 }}>
          <Button
            label={`Pin ${name}`}
            hint={isPosition(value) ? 'draws its path' : 'plots it'}
            press={() => (pinned < 0 ? studio.pin(path) : studio.unpin(studio.pins[pinned]!))}
          >
            {isPosition(value) ? 'path' : 'plot'}
          </Button>
        </span>
      )}
    </li>
  );
}
