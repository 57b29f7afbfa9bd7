import { ARENAS } from './arenas.js';
import { Round } from './round.js';
import { dropComputerWins, freeUnusedSeats, isWaitingForHost, lineUp, updateSeats } from './seats.js';
import { SECOND } from './setup.js';
import type { Duel, NewDuel, State } from './state.js';

/** Long enough to find your keys, but a seat that never gets ready cannot hold up the rest. */
const LOBBY_TICKS = 9 * SECOND;
const ALL_READY_TICKS = 2 * SECOND;
export const COUNTDOWN_BEAT = 30;
const COUNTDOWN_TICKS = 3 * COUNTDOWN_BEAT;
const ROUND_OVER_TICKS = 2 * SECOND;
/** A press meant for a tank should not wipe away the winner's screen. */
export const MATCH_OVER_TICKS = 1.5 * SECOND;

/** Online, everybody may be cut off for a while. The match waits this long for one of them. */
const EMPTY_TICKS = 60 * SECOND;

const MUSIC: Record<State['mode'], string | null> = {
  title: 'parade',
  lobby: 'parade',
  countdown: null,
  fight: 'battle',
  roundOver: null,
  matchOver: null,
};

export function startup(ram: NewDuel): State {
  requireWhole('wins', ram.settings.wins, 9);
  requireWhole('armour', ram.settings.armour, 5);
  ram.music = MUSIC.title;
  return {
    mode: 'title',
    since: ram.ticks,
    seats: ram.players.map(({ number }) => ({ number, taken: false, ready: false, wins: 0 })),
    ...(ram.version >= 2 && {
      attendance: { online: false, present: new Set([1]), active: new Set(), everTaken: new Set() },
    }),
    ...(ram.version >= 3 && { ledger: { computerWins: new Map(), emptyTicks: 0 } }),
    lobbyTicks: LOBBY_TICKS,
    round: new Round(0, [], ram.settings.armour),
    winner: null,
    computerWon: false,
  };
}

export function custom(ram: Duel): void {
  const { mode, since, seats, round, ledger } = ram.objects;
  const age = ram.ticks - since;
  const arrivals = updateSeats(ram);
  if (!seats.some((seat) => seat.taken)) {
    if (mode !== 'title') waitForAnybody(ram);
    return;
  }
  if (ledger) ledger.emptyTicks = 0;
  // The end of a round still shows the score as it was won.
  if (mode === 'countdown' || mode === 'fight') for (const seat of seats) if (seat.taken) dropComputerWins(ram, seat);
  switch (mode) {
    case 'title':
      openLobby(ram);
      break;
    case 'lobby':
      waitInLobby(ram, arrivals);
      break;
    case 'countdown':
      countDown(ram, age);
      break;
    case 'fight':
      round.update(ram);
      if (round.survivors.length <= 1) endRound(ram);
      break;
    case 'roundOver':
      if (age >= ROUND_OVER_TICKS) moveOn(ram);
      break;
    case 'matchOver':
      if (age >= MATCH_OVER_TICKS && ram.any.fire) openLobby(ram);
      break;
  }
}

function waitForAnybody(ram: Duel): void {
  const { ledger } = ram.objects;
  if (ledger && ++ledger.emptyTicks <= EMPTY_TICKS) ram.objects.since += 1;
  else ram.restart();
}

function enter(ram: Duel, mode: State['mode']): void {
  ram.objects.mode = mode;
  ram.objects.since = ram.ticks;
  ram.music = MUSIC[mode];
}

function openLobby(ram: Duel): void {
  for (const seat of ram.objects.seats) {
    seat.ready = false;
    seat.wins = 0;
  }
  ram.objects.ledger?.computerWins.clear();
  ram.objects.lobbyTicks = LOBBY_TICKS;
  enter(ram, 'lobby');
}

function waitInLobby(ram: Duel, arrivals: number[]): void {
  const state = ram.objects;
  const people = state.seats.filter((seat) => seat.taken);
  for (const seat of people) {
    // The press that takes a seat does not also make it ready.
    if (seat.ready || arrivals.includes(seat.number) || !ram.player(seat.number).actions.fire) continue;
    seat.ready = true;
    ram.play('ready');
  }
  if (arrivals.length > 0 || isWaitingForHost(ram) || !people.some((seat) => seat.ready))
    state.lobbyTicks = LOBBY_TICKS;
  if (people.every((seat) => seat.ready)) state.lobbyTicks = Math.min(state.lobbyTicks, ALL_READY_TICKS);
  state.lobbyTicks -= 1;
  if (state.lobbyTicks === 0) startRound(ram, ram.rng.int(0, ARENAS.length - 1));
}

function startRound(ram: Duel, arena: number): void {
  ram.objects.round = new Round(arena, lineUp(ram), ram.settings.armour);
  ram.objects.attendance?.active.clear();
  ram.play('beat');
  enter(ram, 'countdown');
}

function countDown(ram: Duel, age: number): void {
  if (age === COUNTDOWN_TICKS) {
    ram.play('go');
    enter(ram, 'fight');
  } else if (age % COUNTDOWN_BEAT === 0) ram.play('beat');
}

function endRound(ram: Duel): void {
  const state = ram.objects;
  const [survivor] = state.round.survivors;
  state.round.shots = [];
  state.winner = survivor?.seat ?? null;
  if (survivor) {
    const seat = state.seats[survivor.seat - 1]!;
    seat.wins += 1;
    state.computerWon = !seat.taken;
    const computerWins = state.ledger?.computerWins;
    if (state.computerWon) computerWins?.set(seat.number, (computerWins.get(seat.number) ?? 0) + 1);
  }
  ram.play(survivor ? 'point' : 'draw', { confirmed: true });
  enter(ram, 'roundOver');
}

function moveOn(ram: Duel): void {
  const { seats, round } = ram.objects;
  freeUnusedSeats(ram);
  const champion = seats.find((seat) => seat.wins >= ram.settings.wins);
  if (champion) {
    ram.play(ram.objects.computerWon ? 'defeat' : 'victory', { confirmed: true });
    enter(ram, 'matchOver');
  } else startRound(ram, (round.arena + 1) % ARENAS.length);
}

function requireWhole(name: string, value: number, max: number): void {
  if (!(Number.isInteger(value) && value >= 1 && value <= max))
    throw new Error(`${name} must be a whole number from 1 to ${max}, not ${value}.`);
}
