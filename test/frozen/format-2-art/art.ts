// Keeps in its RAM what imports and text gave before format 3, both while its module loads and in its ticks.
import { ROM, render } from 'rcade';
import shadow from './shadow.png';
import font from './two.bdf';

const padded = {
  frame: { x: 0, y: 0, w: 4, h: 4 },
  spriteSourceSize: { x: 0, y: 0, w: 2, h: 2 },
  sourceSize: { w: 2, h: 2 },
  duration: 100,
};

const results = () => [
  render.sheet(shadow, 2),
  render.aseprite(shadow, { frames: [padded], meta: {} }),
  render.measureText('well-known 山川森海 a\u200bb', undefined, { wrap: 24 }),
  render.text('山A 山山山山。', font, { wrap: 12 }),
];
const whileLoading = results();

export default ROM.init({
  name: 'art',
  screen: { width: 8, height: 8 },
  deterministicGlobals: true,
  startup: () => ({ shadow, font, whileLoading, inTick: results() }),
  custom(ram) {
    ram.objects.inTick = results();
  },
});
