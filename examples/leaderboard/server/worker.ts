// Plays replays on a thread of its own, so the server goes on answering meanwhile.
import { parentPort } from 'node:worker_threads';
import { UserError } from 'rcade';
import { loadCartridge, verify } from 'rcade/node';
import type game from '../game.js';

export interface Job {
  readonly day: string;
  readonly replay: string;
}

export type Verdict = { readonly score: number } | { readonly error: string };

const rom = await loadCartridge<typeof game>('game.ts');

async function judge({ day, replay }: Job): Promise<Verdict> {
  try {
    const ram = await verify(rom, { text: replay }, { expect: { seed: day, maxTicks: rom.settings.maxTicks } });
    return ram.ended ? { score: ram.objects.score } : { error: 'the game is not over.' };
  } catch (error) {
    if (error instanceof UserError) return { error: error.message };
    throw error;
  }
}

parentPort!.on('message', async (job: Job) => parentPort!.postMessage(await judge(job)));
