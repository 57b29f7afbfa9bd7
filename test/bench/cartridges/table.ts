import { ROM } from 'rcade';

/** Where the table is: `module`, `frozen`, `ram` or `none`. */
const place = process.env.TABLE;
const size = Number(process.env.TABLE_SIZE ?? 20_000);
const rows = (count) => Array.from({ length: count }, (_, id) => ({ id, name: `item ${id}`, weight: id / 7 }));
const inModule = rows(place === 'module' || place === 'frozen' ? size : 1);
if (place !== 'module') for (const row of [...inModule, inModule]) Object.freeze(row);

export default ROM.init({
  name: 'table',
  screen: { width: 8, height: 8 },
  keybinds: { d: 'push' },
  players: 2,
  startup: () => ({ x: 0, table: place === 'ram' ? rows(size) : null }),
  custom(ram) {
    if (ram.player(2).held.push) ram.objects.x += 1 + inModule[0].id;
  },
});
