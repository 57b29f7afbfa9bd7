import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { CartridgeError } from '../../../core/cartridge-error.js';
import { type AnyRAM, internalsOf } from '../../../core/ram.js';
import { printableLines } from '../../../play/display.js';
import { type Picture, pictureOf } from '../../../studio/picture.js';
import { listenToPointer } from '../../browser/page/devices.js';
import { crispScale, paintCanvas } from '../../browser/page/view.js';
import { freshContext, type OnDesk, px, useSize } from './parts.js';
import { drawPaths } from './paths.js';

/** The game, and beside it the replay that it is compared with. */
export function Screens({ desk }: OnDesk): JSX.Element {
  const { ram, comparison } = desk.studio;
  const [frame, room] = useSize<HTMLDivElement>();
  const isTall = room.width / room.height < ram.rom.screen.width / ram.rom.screen.height;
  return (
    <div class="screens" ref={frame} style={{ flexDirection: isTall ? 'column' : 'row' }}>
      <Screen desk={desk} ram={ram} />
      {comparison && <Screen desk={desk} ram={comparison.ram} caption={comparison.name} />}
    </div>
  );
}

interface Drawn {
  readonly ram: AnyRAM;
  readonly revision: number;
  readonly picture?: Picture;
  readonly crash?: CartridgeError;
}

function Screen({ desk, ram, caption }: OnDesk & { readonly ram: AnyRAM; readonly caption?: string }): JSX.Element {
  const { studio, link } = desk;
  const [frame, room] = useSize<HTMLDivElement>();
  const [canvas, overlay] = [useRef<HTMLCanvasElement>(null), useRef<HTMLCanvasElement>(null)];
  const drawn = useRef<Drawn | undefined>(undefined);
  const painted = useRef<Picture | undefined>(undefined);
  const isMain = caption === undefined;
  // A scrub shows whatever has been reached. In play, a rollback is not shown until it has caught up.
  if (studio.clock.paused || studio.arrived) drawn.current = drawing(ram, drawn.current);
  const { picture, crash = isMain ? studio.crash : undefined } = drawn.current ?? {};
  const isBehind = studio.clock.paused && ram.ticks !== studio.tick;
  const badge = [caption, isBehind && `tick ${ram.ticks}`].filter(Boolean).join(', ');
  const { width, height } = ram.rom.screen;
  const scale = crispScale({ width, height }, room);
  const size = { width: width * scale, height: height * scale };

  useLayoutEffect(() => {
    if (isMain) listenToPointer(canvas.current!, (event) => studio.hear(event));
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
        {crash && <p class="crash">{link.explain(crash)}</p>}
        {badge && <p class="badge">{badge}</p>}
      </div>
      <figcaption>{printableLines(ram.echo).join('\n')}</figcaption>
    </figure>
  );
}

function drawing(ram: AnyRAM, last: Drawn | undefined): Drawn {
  const { revision } = internalsOf(ram).timeline;
  if (last?.ram === ram && last.revision === revision) return last;
  try {
    return { ram, revision, picture: pictureOf(ram) };
  } catch (crash) {
    if (crash instanceof CartridgeError) return { ram, revision, crash };
    throw crash;
  }
}
