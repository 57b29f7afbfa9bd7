import { formatReplay } from '../../inputs/csv/writer.js';
import type { Match } from '../net/client/match.js';
import { originOf } from '../replay/origin.js';
import { replayOfCheckpoint } from '../replay/saved-game.js';

export interface DesyncFile {
  /** What follows the game's name in the file's name. It differs between the players. */
  readonly ending: string;
  readonly text: string;
}

/** After a desync: this peer's state on that tick, as a replay that the studio can compare with another player's. */
export function desyncFileOf(match: Match): DesyncFile | undefined {
  const checkpoint = match.evidence();
  if (!checkpoint) return undefined;
  return {
    ending: `-desync-${match.seat > 0 ? `seat${match.seat}` : 'spectator'}.csv`,
    text: formatReplay({ ...replayOfCheckpoint(checkpoint), origin: originOf(match.run!.ram.rom) }),
  };
}
