/** Git LFS leaves a short text in place of each file that it has not downloaded. */
const POINTER = 'version https://git-lfs.github.com/spec/';

/** The message for a file that holds a Git LFS pointer, or undefined for any other. */
export function describePointer(path: string, bytes: Buffer): string | undefined {
  if (bytes.toString('latin1', 0, POINTER.length) !== POINTER) return undefined;
  return `${path}: this is a Git LFS pointer, and not the file itself. Install Git LFS, and run "git lfs pull".`;
}
