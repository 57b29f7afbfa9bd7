import { UserError } from '../../common/errors.js';

/** A cartridge that does not compile. A change to one of `files` may fix it. */
export class CompileError extends UserError {
  readonly files: readonly string[];

  constructor(message: string, files: readonly string[]) {
    super(message);
    this.files = files;
  }
}
