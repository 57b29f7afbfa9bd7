import { mount } from 'rcade/browser';
import rom from './game.js';
import type { BoardRow } from './server/scores.js';

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const [nameField, board] = [element<HTMLInputElement>('name'), element<HTMLTableSectionElement>('board')];

let shown: { destroy(): void } | undefined;
/** The runs that the server has not answered yet. */
const unsent = new Set<{ day: string; replay: string }>();

function say(message: string): void {
  element('message').textContent = message;
}

function play(): void {
  shown?.destroy();
  // There is no rewind, slow motion or savestate, since a replay could not show that they were used.
  const game = mount(rom, element('game'), { controls: ['options', 'fullscreen'], pauseOnBlur: true });
  game.on('score', () => {
    unsent.add({ day: game.ram.seed, replay: game.replay() });
    void send();
  });
  shown = game;
  element('play').hidden = true;
  void showBoard(game.ram.seed);
}

/** The score is not sent. The server gets it by playing the replay. */
async function send(): Promise<void> {
  element('retry').hidden = true;
  for (const run of unsent) {
    try {
      const body = JSON.stringify({ ...run, name: nameField.value.trim() || 'anonymous' });
      const response = await fetch('runs', { method: 'POST', body });
      if (response.status >= 500) throw new Error(response.statusText);
      const { score, error } = await response.json();
      unsent.delete(run);
      say(response.ok ? `Your score is ${score}.` : `Your run was refused: ${error}`);
      await showBoard(run.day);
    } catch {
      say('The server could not take your run just now.');
      element('retry').hidden = false;
    }
  }
}

async function showBoard(day: string): Promise<void> {
  const rows: BoardRow[] | undefined = await fetch(`runs?day=${day}`)
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  element('day').textContent = rows ? `The best of ${day}` : 'The board could not be loaded.';
  board.replaceChildren();
  for (const run of rows ?? []) {
    const button = Object.assign(document.createElement('button'), { textContent: 'watch' });
    button.onclick = () => watch(run).catch(() => say('That run could not be loaded.'));
    const row = board.insertRow();
    for (const content of [run.name, `${run.score}`, button]) row.insertCell().append(content);
  }
}

async function watch({ id, name }: BoardRow): Promise<void> {
  const { replay } = await (await fetch(`runs/${id}`)).json();
  if (!replay) throw new Error(`there is no run ${id}.`);
  shown?.destroy();
  shown = mount(rom, element('game'), { replay, controls: ['pause', 'rewind', 'speed'] });
  element('play').hidden = false;
  element('game').scrollIntoView({ block: 'nearest' });
  say(`You are watching ${name}.`);
}

element('retry').onclick = send;
element('play').onclick = () => {
  say('');
  play();
};
play();
