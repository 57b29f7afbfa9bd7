import type { Help, HelpRow } from '../../play/display.js';
import { closeButton, create } from './dom.js';
import type { PageView } from './view.js';

/** Shows the help of each frame that has one. */
export function addHelp(view: PageView): void {
  const dialog = view.addDialog('help', false);
  let shown = '';
  view.frameListeners.push(({ help }) => {
    const text = JSON.stringify(help) ?? '';
    if (text === shown) return;
    shown = text;
    if (help) dialog.open(...contentOf(help, () => view.pressControl('help')));
    else dialog.close();
  });
}

function contentOf({ title, game, engine }: Help, close: () => void): HTMLElement[] {
  const tables = [game, engine].filter((rows) => rows.length > 0).map(tableOf);
  const heading = create('div', 'heading', create('h2', '', title), closeButton(close));
  return [heading, create('div', 'tables', ...tables)];
}

function tableOf(rows: readonly HelpRow[]): HTMLElement {
  const cells = rows.flatMap(([buttons, meaning]) => [
    create('dt', '', meaning),
    create('dd', '', ...buttons.map((name) => create('kbd', '', name))),
  ]);
  return create('dl', '', ...cells);
}
