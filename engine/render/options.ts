/** A game's own options. Each is a switch with its default, or a list whose first entry is the default. */
export type GameOptions = Readonly<Record<string, boolean | readonly string[]>>;

/** The player's choice for each option. */
export type OptionValues<O = GameOptions> = {
  readonly [N in keyof O]: O[N] extends infer V ? (V extends readonly (infer Entry)[] ? Entry : boolean) : never;
};

/** The values that an option can have, starting with its default. */
export function choicesOf(option: GameOptions[string]): readonly (boolean | string)[] {
  return typeof option === 'boolean' ? [option, !option] : option;
}

/** A choice that the game does not offer, as after an update, gives way to the default. */
export function resolveOptions(options: GameOptions, chosen: Readonly<Record<string, unknown>> = {}): OptionValues {
  const values = Object.entries(options).map(([name, option]) => {
    const choices: readonly unknown[] = choicesOf(option);
    return [name, choices.includes(chosen[name]) ? chosen[name] : choices[0]];
  });
  return Object.freeze(Object.fromEntries(values));
}
