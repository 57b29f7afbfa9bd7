import { ease, tween, until, wait } from 'rcade';
import { COLOR, screen } from './art.js';
import { burst, jolt } from './effects.js';
import { HABITS, spawn } from './foes.js';
import { along, type Point, TURN } from './geometry.js';
import { fullHearts, isLit, kindle, playersOf } from './hero.js';
import { MOTH, mothHabit } from './moth.js';
import { HEARTH, MAPS, NEST, newRoom, openGate, startOf } from './rooms.js';
import { saveAdventure } from './saving.js';
import type { Actor, Gift, Ram, Room, Script } from './state.js';

const FIREPLACE = { x: 112, y: 22 };
const HOB = { x: 140, y: 38 };
const WINDOW = { x: 44, y: 12 };

/** The whole game, from top to bottom. After a defeat it starts again from the room that was lost. */
export function* adventure(ram: Ram, from: number): Script {
  const game = ram.objects;
  if (from === HEARTH) yield* opening(ram);
  for (let index = Math.max(from, HEARTH + 1); index < NEST; index++) {
    yield* enter(ram, index, 'cellars');
    yield* fightWaves(ram);
    yield* offerGifts(ram);
    yield* leave(ram);
  }
  yield* enter(ram, NEST, null);
  const moth = addActor(game.room, 'moth', MOTH.perch);
  if (from !== NEST) yield* meeting(ram, moth);
  yield* fightMoth(ram, moth);
  yield* ending(ram, moth);
}

function addActor(room: Room, sprite: string, { x, y }: Point, scale = 1): Actor {
  const actor: Actor = { sprite, x, y, effects: { scale, angle: 0, opacity: 1, origin: 'center' } };
  room.actors.push(actor);
  return actor;
}

/** The room behind the title, with its fire burning. */
export function newHearth(clock: number): Room {
  const room = newRoom(HEARTH, clock);
  addActor(room, 'flame', FIREPLACE, 2);
  addActor(room, 'kettle', HOB);
  return room;
}

/** Types a line out, and waits for any player. A press while it is being typed shows the rest at once. */
function* say(ram: Ram, speaker: 'kettle' | 'moth', text: string): Script {
  const isPressed = (): boolean => ram.any.dash || ram.any.fire || ram.any.spark;
  const speech = { speaker, text, shown: 0 };
  ram.objects.speech = speech;
  saveAdventure(ram);
  while (speech.shown < text.length) {
    if (speech.shown % 4 === 0) ram.play('voice', { pitch: (speaker === 'moth' ? 2 : 1) + (speech.shown % 3) / 8 });
    speech.shown = isPressed() ? text.length : speech.shown + 1;
    yield;
  }
  yield* until(isPressed);
  ram.objects.speech = null;
  yield;
}

function* opening(ram: Ram): Script {
  const game = ram.objects;
  const fire = game.room.actors[0]!;
  game.isCutscene = true;
  ram.music = null;
  const moth = addActor(game.room, 'moth', WINDOW, 0);
  ram.play('warn');
  game.story.start(tween(moth.effects, { scale: 1 }, 60));
  yield* tween(moth, { x: FIREPLACE.x, y: FIREPLACE.y + 12 }, 80, ease.inOutSine);
  ram.play('roar');
  jolt(game, 4);
  yield* tween(fire.effects, { scale: 0 }, 40, ease.inBack);
  game.story.start(tween(moth.effects, { angle: TURN / 5, opacity: 0 }, 60, ease.inQuad));
  yield* tween(moth, { x: screen.width, y: 76 }, 60, ease.inBack);
  ram.music = 'lullaby';
  yield* say(ram, 'kettle', 'Thief! That moth has made off with our fire, on the coldest night of the year.');
  yield* say(ram, 'kettle', 'She went down to the cellars. I would go after her myself, but I am a kettle.');
  yield* say(ram, 'kettle', 'You are all that is left, little ember. Bring it home before the house freezes.');
  game.isCutscene = false;
  yield* leave(ram);
}

/** Fades out, swaps the room, and fades in. */
function* enter(ram: Ram, index: number, music: string | null): Script {
  const game = ram.objects;
  game.isCutscene = true;
  yield* tween(game, { darkness: 1 }, 20);
  game.room = index === HEARTH ? newHearth(game.clock) : newRoom(index, game.clock);
  const { x, y } = startOf(game.room);
  for (const hero of game.heroes) {
    Object.assign(hero, { x, y: y + 12 * (hero.seat - 1), aim: 0 });
    if (!isLit(hero)) hero.hearts = fullHearts(game);
  }
  game.mode = 'playing';
  ram.music = music;
  game.isCutscene = false;
  game.story.start(tween(game, { darkness: 0 }, 20));
  saveAdventure(ram);
}

function* fightWaves(ram: Ram): Script {
  const { room } = ram.objects;
  const { objects } = MAPS[room.index]!;
  yield* wait(60);
  while (true) {
    const wave = objects.filter(({ layer }) => layer === `wave ${room.wave + 1}`);
    if (wave.length === 0) break;
    room.wave += 1;
    room.toCome = wave.length;
    while (room.toCome > 0) {
      const place = wave.at(-room.toCome)!;
      const kind = place.type as keyof typeof HABITS;
      spawn(ram, kind, place, HABITS[kind]);
      room.toCome -= 1;
      yield* wait(24);
    }
    // The next wave does not wait for one straggler.
    yield* until(() => room.foes.length <= 1);
    yield* wait(30);
  }
  yield* until(() => room.foes.length === 0);
}

function* offerGifts(ram: Ram): Script {
  const game = ram.objects;
  const { room } = game;
  room.hail = [];
  for (const hero of game.heroes) kindle(ram, hero, Math.min(fullHearts(game), hero.hearts + 2));
  const places = MAPS[room.index]!.objects.filter(({ type }) => type === 'gift');
  for (const { name, x, y } of places) {
    room.pickups.push({ kind: name as Gift, x, y, radius: 6, readyAt: game.clock + 90 });
    burst(game, { x, y }, COLOR.yellow, 20);
  }
  yield* until(() => room.pickups.every(({ kind }) => kind === 'heart'));
}

function* leave(ram: Ram): Script {
  const game = ram.objects;
  openGate(game.room);
  jolt(game, 2);
  ram.play('thud');
  yield* until(() => game.heroes.some(({ x }) => x > screen.width - 8));
}

function* meeting(ram: Ram, moth: Actor): Script {
  const game = ram.objects;
  game.isCutscene = true;
  yield* wait(50);
  yield* say(ram, 'moth', 'Another little light? How kind of you to bring it all this way.');
  yield* say(ram, 'moth', 'No, you may not have the fire back. It is mine, and soon you will be too.');
  ram.play('roar');
  jolt(game, 6);
  yield* tween(moth.effects, { scale: 1.6 }, 20, ease.outBack);
  yield* tween(moth.effects, { scale: 1 }, 30, ease.inQuad);
  game.isCutscene = false;
}

/** A foe takes the actor's place for the fight, and gives it back afterwards. */
function* fightMoth(ram: Ram, actor: Actor): Script {
  const game = ram.objects;
  const { room } = game;
  ram.music = 'wings';
  const moth = spawn(ram, 'moth', actor, mothHabit);
  yield* until(() => moth.presence === 1);
  room.actors = [];
  yield* until(() => moth.health === 0);
  Object.assign(actor, { x: moth.x, y: moth.y });
  Object.assign(room, { foes: [], hail: [], actors: [actor] });
  game.isCutscene = true;
  ram.music = null;
  game.story.start(tween(actor.effects, { angle: 3 * TURN, scale: 0.5 }, 120, ease.outQuad));
  game.story.start(tween(actor, { x: screen.width / 2, y: 64 }, 120, ease.inOutSine));
  for (let blast = 0; blast < 12; blast++) {
    burst(game, along(blast * 2.4, 14, actor), blast % 2 ? COLOR.pink : COLOR.yellow, 36);
    jolt(game, 4);
    ram.play('pop', { pitch: 0.5 + blast / 12 });
    yield* wait(10);
  }
}

function* ending(ram: Ram, moth: Actor): Script {
  const game = ram.objects;
  const fire = addActor(game.room, 'flame', moth, 0);
  ram.play('gift');
  game.story.start(tween(fire, { y: moth.y - 26 }, 60, ease.outQuad));
  yield* tween(fire.effects, { scale: 2 }, 60, ease.outElastic);
  yield* say(ram, 'moth', 'Take it, then. It is only that the winter is so long, and I was so cold.');
  yield* enter(ram, HEARTH, 'morning');
  game.isCutscene = true;
  yield* wait(50);
  yield* say(ram, 'kettle', 'Our fire! Well done, little ember. I can feel my water warming already.');
  const guest = addActor(game.room, 'moth', { x: screen.width + 12, y: 76 }, 0.5);
  yield* tween(guest, { x: 186 }, 70, ease.outQuad);
  yield* say(ram, 'kettle', 'And you, out there in the draught. A fire is no smaller for being shared. Come in.');
  yield* tween(guest, { x: 82, y: 40 }, 100, ease.inOutSine);
  burst(game, guest, COLOR.pink, 24);
  ram.play('kindle');
  yield* wait(70);
  for (const { saveData } of playersOf(ram)) saveData.longNight = true;
  game.mode = 'won';
}

export function* defeat(ram: Ram): Script {
  const game = ram.objects;
  game.isCutscene = true;
  ram.music = null;
  ram.play('dirge', { confirmed: true });
  yield* tween(game, { darkness: 0.5 }, 70);
  game.mode = 'lost';
}
