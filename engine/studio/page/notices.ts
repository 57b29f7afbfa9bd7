import { isFailure } from '../../core/cartridge-error.js';

/** Something that can stay broken while the user works on. */
type Topic = 'server' | 'cartridge' | 'assets' | 'sounds' | 'draft';

export interface Notice {
  /** A message, or an error that was thrown. */
  readonly content: unknown;
  readonly isProblem: boolean;
}

/** The messages in the footer: each lasting problem until it is solved, and the result of the user's last command. */
export class Notices {
  onChange = (): void => {};
  readonly #problems = new Map<Topic, Notice>();
  #result: Notice | undefined;

  get all(): Notice[] {
    return [...this.#problems.values(), ...(this.#result ? [this.#result] : [])];
  }

  /** Shows a lasting problem. Undefined means that it is solved. */
  setProblem(topic: Topic, problem: unknown): void {
    if (problem === undefined) this.#problems.delete(topic);
    else this.#problems.set(topic, noticeOfProblem(problem));
    this.onChange();
  }

  inform(text: string): void {
    this.#setResult({ content: text, isProblem: false });
  }

  showError(error: unknown): void {
    this.#setResult(noticeOfProblem(error));
  }

  clearResult(): void {
    this.#setResult(undefined);
  }

  #setResult(result: Notice | undefined): void {
    this.#result = result;
    this.onChange();
  }
}

/** An error that is neither the user's nor the cartridge's is a bug in rcade, so its stack trace goes to the console. */
function noticeOfProblem(problem: unknown): Notice {
  if (typeof problem !== 'string' && !isFailure(problem)) console.error(problem);
  return { content: problem, isProblem: true };
}
