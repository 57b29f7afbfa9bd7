import * as v from 'valibot';

/** Returns undefined unless the text is JSON that fits the schema. */
export function parseJson<T>(schema: v.GenericSchema<unknown, T>, json: unknown): T | undefined {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), json);
  return result.success ? result.output : undefined;
}
