// The JSON messages between the studio's page and its server. Each side validates what it receives.

import * as v from 'valibot';
import { parseJson } from '../../common/json.js';

const Script = v.object({
  name: v.string(),
  code: v.string(),
  origin: v.optional(v.string()),
  warnings: v.array(v.string()),
});

/** A replay as CSV in the tick form, with the name to show for it. */
const ReplayText = v.object({ name: v.string(), text: v.string() });

/** A draft's id becomes part of a file name, so it must be a UUID. */
const DraftId = v.pipe(v.string(), v.uuid());

/** Edits that a page made and did not save. `time` is in milliseconds since 1970. */
const Draft = v.object({ id: DraftId, time: v.number(), ...ReplayText.entries });

/** Identifies one version of the replay file. It changes whenever the file does. */
const Revision = v.string();

const Open = v.object({
  type: v.literal('open'),
  file: v.object({ name: v.string(), path: v.string(), revision: Revision }),
  replay: v.union([ReplayText, v.object({ problem: v.string() })]),
  other: v.optional(ReplayText),
  /** The last version of the cartridge that loaded. */
  script: Script,
  /** Why the newest version did not load, if it did not. */
  cartridgeError: v.optional(v.string()),
  /** Newest first. */
  drafts: v.array(Draft),
});

const ServerMessage = v.variant('type', [
  Open,
  v.object({ type: v.literal('reload'), script: Script }),
  v.object({ type: v.literal('not reloaded'), message: v.string() }),
  v.object({ type: v.literal('saved'), message: v.string(), revision: Revision }),
  v.object({ type: v.literal('not saved'), message: v.string() }),
  /** The file has changed. To save over it, the page sends `save` again with this revision. */
  v.object({ type: v.literal('conflict'), message: v.string(), revision: Revision }),
  /** The answer to each `draft` message. */
  v.object({ type: v.literal('draft done'), problem: v.optional(v.string()) }),
  /** The lines of the cartridge's source in a stack trace, innermost first. */
  v.object({ type: v.literal('located'), stack: v.string(), places: v.array(v.string()) }),
]);

/** None of these names a file, so a page cannot choose what the server writes to. */
const PageMessage = v.variant('type', [
  /** `revision` is the version of the file that the page last read or wrote. */
  v.object({ type: v.literal('save'), text: v.string(), revision: Revision }),
  /** Writes one draft, and then removes another. */
  v.object({
    type: v.literal('draft'),
    write: v.optional(v.object({ id: DraftId, text: v.string() })),
    remove: v.optional(DraftId),
  }),
  v.object({ type: v.literal('locate'), stack: v.string() }),
]);

export type Script = v.InferOutput<typeof Script>;
export type ReplayText = v.InferOutput<typeof ReplayText>;
export type Draft = v.InferOutput<typeof Draft>;
export type Open = v.InferOutput<typeof Open>;
export type ServerMessage = v.InferOutput<typeof ServerMessage>;
export type PageMessage = v.InferOutput<typeof PageMessage>;

export function parseServerMessage(json: unknown): ServerMessage | undefined {
  return parseJson(ServerMessage, json);
}

export function parsePageMessage(json: unknown): PageMessage | undefined {
  return parseJson(PageMessage, json);
}
