import { isObject } from '../../snapshot/constants.js';

/** The tiles of a sheet share one palette, so each palette is written once. */
export function moduleSource(root: object): string {
  const palettes = new Map<unknown, string>();
  const write = (value: unknown, key?: string): string => {
    if (value instanceof Uint8Array)
      return `bytes(${JSON.stringify(Buffer.from(value.map((byte) => byte + 48)).toString('latin1'))})`;
    if (value instanceof Uint32Array) return `new Uint32Array([${value.join()}])`;
    if (key === 'palette' && Array.isArray(value)) {
      if (!palettes.has(value)) palettes.set(value, `palette${palettes.size}`);
      return palettes.get(value)!;
    }
    if (Array.isArray(value)) return `[${value.map((item) => write(item))}]`;
    if (!isObject(value)) return JSON.stringify(value);
    return `{${Object.entries(value).map(([name, field]) => `[${JSON.stringify(name)}]:${write(field, name)}`)}}`;
  };
  const exported = write(root);
  return [
    'const bytes = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0) - 48);',
    ...Array.from(palettes, ([colors, name]) => `const ${name} = Object.freeze(${JSON.stringify(colors)});`),
    `export default ${exported};`,
  ].join('\n');
}
