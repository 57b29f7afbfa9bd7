// The limit on trying codes. An address's allowance is one number: the time at which it is full again.
import { LIMITS } from '../protocol.js';

/** Returns the allowance after one more try, or undefined if the address has to wait. */
export function spendGuess(fullAt: number | undefined, now: number): number | undefined {
  const later = Math.max(fullAt ?? now, now) + LIMITS.guessInterval;
  return later - now <= LIMITS.guesses * LIMITS.guessInterval ? later : undefined;
}

/** Whose allowance an address uses. One IPv6 customer has all the addresses that share their first 64 bits. */
export function guesserAt(address: string): string {
  if (address.includes('.')) return address;
  const [head = [], tail = []] = address.split('::').map((part) => part.split(':').filter(Boolean));
  const groups = [...head, ...Array(Math.max(0, 8 - head.length - tail.length)).fill('0'), ...tail];
  return String(groups.slice(0, 4).map((group) => Number.parseInt(group, 16)));
}
