import { expect, test } from 'vitest';
import { vorbisScript } from '../../../../engine/assets/sound/vorbis-script.js';

test('the script has none of the LGPL parser, whose field names survive minifying', async () => {
  expect(await vorbisScript()).not.toContain('absoluteGranulePosition');
});
