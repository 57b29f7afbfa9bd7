import sqlite from 'node-sqlite3-wasm';

export interface Run {
  readonly day: string;
  readonly name: string;
  readonly score: number;
  readonly replay: string;
}

export type BoardRow = Pick<Run, 'name' | 'score'> & { readonly id: number };

/** The runs that have been verified, in an SQLite file. */
export class Scores {
  readonly #database: sqlite.Database;

  constructor(path: string) {
    this.#database = new sqlite.Database(path);
    this.#database.exec(`
      CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY, day TEXT, name TEXT, score INTEGER, replay TEXT);
      CREATE INDEX IF NOT EXISTS board ON runs (day, score DESC)`);
  }

  /** A run that is sent again, as after a lost answer, is stored once. */
  add({ day, name, score, replay }: Run): void {
    this.#database.run(
      `INSERT INTO runs (day, name, score, replay) SELECT ?1, ?2, ?3, ?4
       WHERE NOT EXISTS (SELECT 1 FROM runs WHERE day = ?1 AND name = ?2 AND score = ?3 AND replay = ?4)`,
      [day, name, score, replay],
    );
  }

  /** The best runs of a day. Of two equal scores, the earlier comes first. */
  board(day: string): BoardRow[] {
    const query = 'SELECT id, name, score FROM runs WHERE day = ? ORDER BY score DESC, id LIMIT 100';
    return this.#database.all(query, day) as unknown as BoardRow[];
  }

  replay(id: number): string | undefined {
    return this.#database.get('SELECT replay FROM runs WHERE id = ?', id)?.replay as string | undefined;
  }
}
