import type { Duel, Seat } from './state.js';

/**
 * Follows people coming and going, and returns the seats that were taken on this tick.
 * A round never has to stop for that: the computer drives the tank of someone who left, until they return or it ends.
 */
export function updateSeats(ram: Duel): number[] {
  const arrivals: number[] = [];
  for (const seat of ram.objects.seats) {
    const { present, actions } = ram.player(seat.number);
    // Seat 1 is present from the start, so only a key shows that somebody is in it.
    const showedUp = seat.number > 1 || seat.taken || Object.values(actions).includes(true);
    const taken = present && showedUp;
    if (taken === seat.taken) continue;
    seat.taken = taken;
    seat.ready = false;
    ram.play(taken ? 'arrive' : 'leave');
    if (taken) arrivals.push(seat.number);
  }
  return arrivals;
}

/** The empty seat from which the computer plays a lone person. It keeps to the one with the best score. */
export function computerSeat(seats: readonly Seat[]): Seat | undefined {
  const empty = seats.filter((seat) => !seat.taken);
  if (seats.length - empty.length !== 1) return undefined;
  return empty.reduce((best, seat) => (seat.wins > best.wins ? seat : best));
}

/** Returns the seats that fight the next round. The others lose their wins, so that a newcomer starts from 0. */
export function lineUp(seats: readonly Seat[]): number[] {
  const computer = computerSeat(seats);
  const fighting = seats.filter((seat) => seat.taken || seat === computer);
  for (const seat of seats) if (!fighting.includes(seat)) seat.wins = 0;
  return fighting.map((seat) => seat.number);
}
