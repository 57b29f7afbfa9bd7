import type { Seat } from './setup.js';
import type { Attendance, Duel } from './state.js';

/**
 * Follows people coming and going, and returns the seats that were taken on this tick.
 * A round never has to stop for that: the computer drives the tank of someone who left, until they return or it ends.
 */
export function updateSeats(ram: Duel): number[] {
  const { seats, attendance } = ram.objects;
  if (attendance) updateAttendance(ram, attendance);
  const arrivals: number[] = [];
  for (const seat of seats) {
    const taken = ram.player(seat.number).present && hasShownUp(ram, seat);
    if (taken === seat.taken) continue;
    seat.taken = taken;
    seat.ready = false;
    ram.play(taken ? 'arrive' : 'leave');
    if (taken) arrivals.push(seat.number);
  }
  for (const number of arrivals) attendance?.everTaken.add(number);
  return arrivals;
}

function updateAttendance(ram: Duel, attendance: Attendance): void {
  for (const { number, present, held } of ram.players) {
    const isPressing = Object.values(held).includes(true);
    // At a shared keyboard a player becomes present by pressing a key. Only a relay makes one present without that.
    if (present && !attendance.present.has(number) && !isPressing) attendance.online = true;
    if (present) attendance.present.add(number);
    else attendance.present.delete(number);
    if (isPressing) attendance.active.add(number);
  }
}

/** Being present is not enough at a shared keyboard: seat 1 is present from the start, and any seat after a stray key. */
function hasShownUp(ram: Duel, seat: Seat): boolean {
  const { actions } = ram.player(seat.number);
  const { attendance } = ram.objects;
  if (attendance) return seat.taken || attendance.online || actions.fire;
  return seat.taken || seat.number > 1 || Object.values(actions).includes(true);
}

/** Online, the host may still be away sending the link, so the lobby waits until they press a key. */
export function isWaitingForHost({ objects: { attendance, seats } }: Duel): boolean {
  return attendance?.online === true && seats[0]!.taken && !attendance.active.has(1);
}

/** At a shared keyboard, a seat that nobody has used for a whole round was taken by mistake. Fire takes it again. */
export function freeUnusedSeats({ objects: { attendance, seats } }: Duel): void {
  if (!attendance || attendance.online || !seats.some((seat) => seat.taken && attendance.active.has(seat.number)))
    return;
  for (const seat of seats) {
    if (!seat.taken || attendance.active.has(seat.number)) continue;
    seat.taken = false;
    attendance.everTaken.delete(seat.number);
  }
}

/** A person who takes over from the computer does not get its wins. */
export function dropComputerWins({ objects: { ledger } }: Duel, seat: Seat): void {
  seat.wins -= ledger?.computerWins.get(seat.number) ?? 0;
  ledger?.computerWins.delete(seat.number);
}

/** The empty seat from which the computer plays a lone person. It keeps to the one with the best score. */
export function computerSeat(seats: readonly Seat[]): Seat | undefined {
  const empty = seats.filter((seat) => !seat.taken);
  if (seats.length - empty.length !== 1) return undefined;
  return empty.reduce((best, seat) => (seat.wins > best.wins ? seat : best));
}

/**
 * Returns the seats that fight the next round. A person who is away keeps their wins, but the computer loses its own
 * when it steps down, so that a newcomer starts from 0.
 */
export function lineUp(ram: Duel): number[] {
  const { attendance, seats } = ram.objects;
  const computer = computerSeat(seats);
  const fighting = seats.filter((seat) => seat.taken || seat === computer);
  for (const seat of seats) if (seat !== computer) dropComputerWins(ram, seat);
  for (const seat of seats) if (!fighting.includes(seat) && !attendance?.everTaken.has(seat.number)) seat.wins = 0;
  return fighting.map((seat) => seat.number);
}
