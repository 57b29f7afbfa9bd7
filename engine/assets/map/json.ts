// What the readers of Tiled's and LDtk's files share. Each schema's message finishes the sentence "<field> should be ...".
import * as v from 'valibot';
import { messageOf, quote, UserError } from '../../../common/errors.js';
import { lineAt } from '../../../common/text.js';

export const number = v.pipe(v.number('a number'), v.finite('a number'));
export const integer = v.pipe(number, v.safeInteger('a whole number'));
export const count = v.pipe(integer, v.minValue(0, '0 or more'));
export const side = v.pipe(integer, v.minValue(1, '1 or more'));
export const text = v.string('a string');
export const flag = v.boolean('true or false');
export const color = v.pipe(text, v.regex(/^#?([0-9a-f]{2}){3,4}$/i, 'a colour such as "#ff8800"'));

export const record = <Entries extends v.ObjectEntries>(entries: Entries) => v.object(entries, 'an object');
export const listOf = <Item extends v.GenericSchema>(item: Item) => v.optional(v.array(item, 'a list'), []);

export function parseJson(path: string, text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position ? `:${lineAt(text, Number(position))}` : '';
    throw new UserError(`${path}${line}: this is not JSON: ${messageOf(error)}`);
  }
}

/** Says which field a schema refused, and why. */
export function describeIssue({ path = [] as never, input, message }: v.BaseIssue<unknown>): string {
  const field = path.map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join('');
  const cause = input === undefined ? 'is missing' : `should be ${message}, but it is ${quote(input)}`;
  return `${field.slice(1) || 'it'} ${cause}.`;
}
