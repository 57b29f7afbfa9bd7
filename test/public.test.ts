// Everything here is promised to keep working. A name may be added to these lists, but never taken from them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as rcade from 'rcade';
import { expect, test } from 'vitest';
import * as node from '../engine/node.js';
import { Folder, ROOT } from './support/folder.js';

const sorted = (names) => [...new Set(names)].sort().join(' ');
const declarations = (module) =>
  readFileSync(join(ROOT, 'dist', `${module}.d.ts`), 'utf8').replace(/\/\*\*[\s\S]*?\*\//g, '');

function exportsOf(module) {
  const text = declarations(module);
  const listed = [...text.matchAll(/^export (?:type )?\{(.*)\}/gm)].flatMap(
    ([, names]) => names.match(/\b(?!type\b)\w+/g) ?? [],
  );
  return sorted([...listed, ...(text.match(/(?<=^export (declare )?(function|interface|type) )\w+/gm) ?? [])]);
}

/** What the published types show of a class or an interface. */
function membersOf(module, name) {
  const [body] = new RegExp(`^export (?:declare class|interface) ${name}\\b[\\s\\S]*?^\\}`, 'm').exec(
    declarations(module),
  );
  return sorted(body.match(/(?<=^ {4}((static|readonly|get|set) )*)(?!private|static|readonly|get |set )\w+/gm));
}

test('the entry points and their exports', () => {
  expect({
    entries: sorted(Object.keys(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).exports)),
    rcade: sorted(Object.keys(rcade)),
    'rcade, with types': sorted([...exportsOf('engine/index').split(' '), ...Object.keys(rcade)]),
    'rcade/node': sorted(Object.keys(node)),
    'rcade/node, with types': exportsOf('engine/node'),
    'rcade/browser, with types': exportsOf('engine/browser'),
    'rcade/vite, with types': exportsOf('engine/vite'),
  }).toMatchInlineSnapshot(`
    {
      "entries": ". ./assets ./browser ./node ./package.json ./runtime ./vite",
      "rcade": "CartridgeError Clock RAM ROM Tasks UserError box ease math render tilemap tween unmatched until wait",
      "rcade, with types": "Animation Aseprite AsepriteSlice AsepriteTag Bitmap Box Cartridge CartridgeError Clock Debug Easing Explore Font Game InputTable Key Keybinds Layer LayeredAseprite LdtkEntity LdtkLevel LdtkProject MapStyle ModuleState NewGame PlayOptions Player RAM ROM RamOptions Rng Row RowDraft RowEvent Samples Scene Serializer Settings ShapeStyle Sound SoundFile Sprite SpriteStyle Stick Task Tasks TextStyle TiledLayer TiledMap TiledObject TiledTile Tilemap Unmatched UserError Volume box ease math render tilemap tween unmatched until wait",
      "rcade/browser, with types": "ControlGroup Controls MountOptions MountedGame mount",
      "rcade/node": "explore loadCartridge quickload verify",
      "rcade/node, with types": "Expectations ExploreFinding ExploreOptions ExploreProgress ExploreResult QuickloadOptions VerifyOptions explore loadCartridge quickload verify",
      "rcade/vite, with types": "RcadeOptions",
    }
  `);
});

test('their members', () => {
  const namespaces = Object.entries(rcade).map(([name, value]) => [name, sorted(Object.keys(value))]);
  const types = Object.entries({
    RAM: 'engine/core/ram',
    RamOptions: 'engine/core/ram',
    Cartridge: 'engine/core/rom',
    ROM: 'engine/core/rom',
    Clock: 'engine/core/clock',
    CartridgeError: 'engine/core/cartridge-error',
    Rng: 'engine/core/rng',
    Scene: 'engine/render/scene',
    InputTable: 'inputs/table',
    QuickloadOptions: 'engine/node',
  }).map(([name, module]) => [`a ${name}`, membersOf(module, name)]);
  expect(Object.fromEntries([...namespaces.filter(([, names]) => names), ...types])).toMatchInlineSnapshot(`
    {
      "ROM": "init",
      "a Cartridge": "backupDuration custom data deterministicGlobals draw framerate icon id inputDelay keybinds migrate moduleState name oldestVersion options palette players saveData screen seed serializers settings sounds sprites startup title version",
      "a CartridgeError": "name tick",
      "a Clock": "constructor paused present speed update",
      "a InputTable": "at cut delete insert move replace size",
      "a QuickloadOptions": "display force inputs mute port record seed settings stats ticks",
      "a RAM": "actions any backup checkpoint debug echo emit end ended hash held init input inputs loadGame music objects play player players pointer released restart rng rollback rom saveData saveGame savedGames savestates seed seek setRng settings sticks stop tick ticks typed version volume",
      "a ROM": "actions keybinds",
      "a RamOptions": "checkpoint history saveData seed settings version",
      "a Rng": "int next pick shuffle",
      "a Scene": "background camera circle clip confirmedTicks device ellipse fade label line local map names objects options pixel polygon rect remap smooth sprite text tilemap triangle viewer",
      "box": "move overlaps shapes tiles",
      "ease": "inBack inBounce inCirc inCubic inElastic inExpo inOutBack inOutBounce inOutCirc inOutCubic inOutElastic inOutExpo inOutQuad inOutQuart inOutSine inQuad inQuart inSine linear outBack outBounce outCirc outCubic outElastic outExpo outQuad outQuart outSine",
      "math": "atan2 cos exp hypot log pow sin tan",
      "render": "aseprite atlas circle copy ellipse fonts inPalette line makeBitmap makeFont makeSprite matrix measureText overlay palette pixel pixelAt polygon ram rect sheet text transform triangle",
      "tilemap": "copy get make position set",
    }
  `);
});

test('the commands and their flags', async () => {
  const folder = new Folder();
  const commands = (await folder.rcade('--help')).stdout.match(/(?<=^ {2})(?!help)[a-z]+(?= )/gm);
  const flagsOf = async (command) => [
    command,
    sorted((await folder.rcade([command, '--help'])).stdout.match(/(?<=^ {2})--[a-z-]+/gm)),
  ];
  expect(Object.fromEntries(await Promise.all(commands.map(flagsOf)))).toMatchInlineSnapshot(`
    {
      "build": "--app --cloudflare --controls --desktop --force --ice --json --out --relay --sourcemap --template --url",
      "check": "--allow --budget --json --runs --seed --set --ticks",
      "explore": "--budget --from --jobs --json --out --seed --set --shorten --time",
      "host": "--bind --delay --display --force --inputs --json --key --lag --max-late --mute --name --players --port --record --relay --seed --set --state --stats --ticks --url",
      "join": "--delay --display --force --game --inputs --json --key --lag --mute --name --port --quick --record --relay --set --spectate --state --stats --ticks",
      "list": "--json",
      "listen": "--inputs --json",
      "new": "--json",
      "relay": "--bind --data --drain --json --pages --port --rooms-per-address",
      "render": "--force --from --game --json --out --scale --seed --state --ticks --to",
      "replay": "--display --force --game --json --keep-future --key --mute --port --record --seed --state --stats --ticks --watch",
      "run": "--display --force --fresh --from --inputs --json --keep-future --key --mute --port --record --seed --set --state --stats --ticks --watch",
      "studio": "--game --json --port --record --seed --set --ticks",
      "verify": "--game --json --seed --state --ticks --update",
    }
  `);
});
