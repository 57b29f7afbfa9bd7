// Only the first map names pad buttons, because the other seats borrow them from it.
// biome-ignore format: each line is one hand's keys
export const keybinds = [
  {
    w: 'up', a: 'left', s: 'down', d: 'right', space: 'fire',
    'pad-up': 'up', 'pad-left': 'left', 'pad-down': 'down', 'pad-right': 'right', 'pad-a': 'fire', 'pad-start': 'fire',
  },
  { up: 'up', left: 'left', down: 'down', right: 'right', enter: 'fire' },
  { i: 'up', j: 'left', k: 'down', l: 'right', u: 'fire' },
  { 7: 'up', 5: 'left', 6: 'down', 8: 'right', 9: 'fire' },
] as const;
