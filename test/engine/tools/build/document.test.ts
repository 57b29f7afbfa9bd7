import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { expect, test } from 'vitest';
import { fillTemplate } from '../../../../engine/tools/build/document.js';

test('a page from a template that names no encoding is still read as UTF-8', () => {
  const page = Buffer.from(fillTemplate({ path: 'a.html', text: '{{game}}' }, { title: '', script: '/[ｧ-ｯ]/' }));
  expect(getBOMEncoding(page)).toBe('utf-8');
});
