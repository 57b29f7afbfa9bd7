// Checkpoints name the engine's own functions, classes and constants. Stored files hold these names, and the fields of
// these classes, so neither can change without a migration.

export const engineValues: (readonly [name: string, value: object])[] = [];
export const engineClasses = new Map<string, object>();

/** Names values that a game may keep, and with them their members, as `ease.linear`. */
export function nameValues(values: Readonly<Record<string, object>>): void {
  engineValues.push(...Object.entries(values));
}

/** Names classes whose instances a game may keep. */
export function nameClasses(classes: Readonly<Record<string, { readonly prototype: object }>>): void {
  for (const [name, { prototype }] of Object.entries(classes)) engineClasses.set(name, prototype);
}
