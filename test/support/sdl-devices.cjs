// Preloaded into a game's process. It calls the SDL library that the binding has loaded, to act as devices that a test cannot plug in.
// Each line on standard input is a call of one of `actions`, as JSON.
const { readdirSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { createInterface } = require('node:readline');
const { setTimeout } = require('node:timers/promises');
const koffi = require('koffi');

const dist = join(dirname(require.resolve('@kmamal/sdl')), '../../dist');
const library = koffi.load(
  join(
    dist,
    readdirSync(dist).find((name) => name.includes('SDL2')),
  ),
);
const sdl = (declaration) => library.func(declaration);
const [GAME_CONTROLLER, FINGER_DOWN, FINGER_MOTION, FINGER_UP] = [1, 0x700, 0x702, 0x701];
let pad;

const actions = {
  plug(isSwitch) {
    const index = sdl('int SDL_JoystickAttachVirtual(int, int, int, int)')(GAME_CONTROLLER, 6, 15, 0);
    pad = sdl('void *SDL_JoystickOpen(int)')(index);
    if (isSwitch) actions.labelLikeSwitch();
  },
  unplug: () => sdl('int SDL_JoystickDetachVirtual(int)')(0),
  button: (number, down) => sdl('int SDL_JoystickSetVirtualButton(void *, int, uint8_t)')(pad, number, down),
  /** Presses and releases a button, and lets the game poll its pads after each. */
  async tap(number) {
    for (const down of [1, 0]) {
      actions.button(number, down);
      for (let turn = 0; turn < 4; turn++) await setTimeout(20);
    }
  },
  axis: (number, value) => sdl('int SDL_JoystickSetVirtualAxis(void *, int, int16_t)')(pad, number, value),
  /** Gives the pad two mappings, which SDL chooses between as it does for a Switch pad. Button 0 is labelled A. */
  labelLikeSwitch() {
    const Guid = koffi.struct({ data: koffi.array('uint8_t', 16) });
    const guid = Buffer.from(library.func('SDL_JoystickGetGUID', Guid, ['void *'])(pad).data).toString('hex');
    const hint = 'SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1';
    for (const mapping of [`a:b1,b:b0,hint:!${hint}`, `a:b0,b:b1,hint:${hint}`])
      sdl('int SDL_GameControllerAddMapping(const char *)')(`${guid},Switch,${mapping},`);
    sdl('void SDL_ClearError()')();
  },
  finger() {
    for (const type of [FINGER_DOWN, FINGER_MOTION, FINGER_UP]) {
      const event = Buffer.alloc(56);
      event.writeUInt32LE(type);
      sdl('int SDL_PushEvent(void *)')(event);
    }
  },
};

let done = Promise.resolve();
createInterface({ input: process.stdin }).on('line', (line) => {
  const [name, ...args] = JSON.parse(line);
  done = done.then(() => actions[name](...args));
});
process.stdin.unref();
