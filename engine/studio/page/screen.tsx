import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { printableLines } from '../../../common/text.js';
import { CartridgeError } from '../../core/cartridge-error.js';
import type { Machine } from '../../core/machine.js';
import type { AnyRAM } from '../../core/ram.js';
import { crispScale, paintCanvas } from '../../hosts/web/canvas.js';
import { listenToPointer } from '../../hosts/web/pointer.js';
import { type Picture, pictureOf } from '../model/picture.js';
import { drawPaths } from './paths.js';
import { type EditorProps, freshContext, px, useSize } from './widgets.js';

/** The game, and beside it the replay that it is compared with. */
export function Screens({ editor }: EditorProps): JSX.Element {
  const { ram, comparison } = editor.studio;
  const [frame, room] = useSize<HTMLDivElement>();
  const isTall = room.width / room.height < ram.rom.screen.width / ram.rom.screen.height;
  return (
    <div class="screens" ref={frame} style={{ flexDirection: isTall ? 'column' : 'row' }}>
      <Screen editor={editor} machine={editor.studio.machine} />
      {comparison && <Screen editor={editor} machine={comparison.machine} caption={comparison.name} />}
    </div>
  );
}

/** The result of drawing one state, kept until the state changes. */
interface Drawn {
  readonly ram: AnyRAM;
  readonly revision: number;
  readonly picture?: Picture;
  readonly crash?: CartridgeError;
}

function Screen({
  editor,
  machine,
  caption,
}: EditorProps & { readonly machine: Machine; readonly caption?: string }): JSX.Element {
  const { ram } = machine;
  const { studio, connection } = editor;
  const [frame, room] = useSize<HTMLDivElement>();
  const [canvas, overlay] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const drawn = useRef<Drawn | undefined>(undefined);
  const painted = useRef<Picture | undefined>(undefined);
  const isMain = caption === undefined;
  // While paused, this shows whichever tick has been reached. While playing, it waits for a rollback to catch up.
  if (studio.clock.paused || studio.arrived) drawn.current = drawing(machine, drawn.current);
  const { picture, crash = isMain ? studio.crash : undefined } = drawn.current ?? {};
  const isBehind = studio.clock.paused && ram.ticks !== studio.tick;
  const badge = [caption, isBehind && `tick ${ram.ticks}`].filter(Boolean).join(', ');
  const { width, height } = ram.rom.screen;
  const scale = crispScale({ width, height }, room);
  const size = { width: width * scale, height: height * scale };

  useLayoutEffect(() => {
    if (isMain)
      listenToPointer(
        canvas.current!,
        (event) => studio.handleDeviceEvent(event),
        (key) => editor.isRecordingKey(key),
      );
  }, []);
  useLayoutEffect(() => {
    if (picture && picture !== painted.current) paintCanvas(canvas.current!, picture.screen, ram.rom.palette);
    painted.current = picture;
    const context = freshContext(overlay.current!, size);
    if (picture && isMain) drawPaths(context, studio, picture, scale);
  });
  return (
    <figure>
      <div class="frame" ref={frame}>
        <div style={{ width: px(size.width), height: px(size.height) }}>
          <canvas ref={canvas} class="game" />
          <canvas ref={overlay} class="paths" />
        </div>
        {crash && <p class="crash">{connection.explain(crash)}</p>}
        {badge && <p class="badge">{badge}</p>}
      </div>
      <figcaption>{printableLines(ram.echo).join('\n')}</figcaption>
    </figure>
  );
}

function drawing(machine: Machine, last: Drawn | undefined): Drawn {
  const { ram } = machine;
  const { revision } = machine.timeline;
  if (last?.ram === ram && last.revision === revision) return last;
  try {
    return { ram, revision, picture: pictureOf(machine) };
  } catch (crash) {
    if (crash instanceof CartridgeError) return { ram, revision, crash };
    throw crash;
  }
}
