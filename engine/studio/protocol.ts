// The JSON messages between the studio's page and its server. Each side validates what it receives.

import * as v from 'valibot';
import { parseJson } from '../../common/json.js';

const Script = v.object({
  name: v.string(),
  code: v.string(),
  origin: v.optional(v.string()),
  /** By this, a savestate knows the code that wrote it. */
  digest: v.string(),
  warnings: v.array(v.string()),
});

/** A replay as CSV in the tick form, with the name to show for it. */
const ReplayText = v.object({ name: v.string(), text: v.string() });

/** Digests become part of a draft's file name, so their form is checked. */
const Digest = v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/));

/** Identifies the contents of the replay file. */
const Revision = Digest;

const DraftId = v.pipe(v.string(), v.uuid());

/** A run with edits that have not been saved. Only the page that made up its id ever writes it. */
const Draft = v.object({
  id: DraftId,
  /** It is offered in any studio that has one of these subjects. */
  subjects: v.pipe(v.array(Digest), v.minLength(1), v.maxLength(2)),
  /** The revision that the edits were made to. */
  base: Revision,
  text: v.string(),
});

/** A draft that no page has open. `name` is its path, and `time` is in milliseconds since 1970. */
const Offer = v.object({ id: DraftId, base: Revision, time: v.number(), ...ReplayText.entries });

const Open = v.object({
  type: v.literal('open'),
  file: v.object({
    name: v.string(),
    path: v.string(),
    revision: Revision,
    /** What `rcade studio` was started on, and then the replay file if that is something else. */
    subjects: Draft.entries.subjects,
  }),
  replay: v.union([ReplayText, v.object({ problem: v.string() })]),
  other: v.optional(ReplayText),
  /** The last version of the cartridge that loaded. */
  script: Script,
  /** Why the newest version did not load, if it did not. */
  cartridgeError: v.optional(v.string()),
});

const ServerMessage = v.variant('type', [
  Open,
  v.object({ type: v.literal('reload'), script: Script }),
  v.object({ type: v.literal('not reloaded'), message: v.string() }),
  v.object({ type: v.literal('saved'), message: v.string(), revision: Revision }),
  v.object({ type: v.literal('not saved'), message: v.string() }),
  /** The file has changed. To save over it, the page sends `save` again with this revision. */
  v.object({ type: v.literal('conflict'), message: v.string(), revision: Revision }),
  /** Newest first. It is sent whenever they change. */
  v.object({ type: v.literal('offers'), offers: v.array(Offer) }),
  /** The answer to each `draft` message. */
  v.object({ type: v.literal('draft done'), written: v.array(DraftId), problem: v.optional(v.string()) }),
  /** The lines of the cartridge's source in a stack trace, innermost first. */
  v.object({ type: v.literal('located'), stack: v.string(), places: v.array(v.string()) }),
]);

/** None of these names a file, so a page cannot choose what the server writes to. */
const PageMessage = v.variant('type', [
  /** `revision` is the version of the file that the page last read or wrote. */
  v.object({ type: v.literal('save'), text: v.string(), revision: Revision }),
  /** Writes some drafts, and if that succeeds, removes others. `open` is the one that the page has open from now on. */
  v.object({ type: v.literal('draft'), open: DraftId, write: v.array(Draft), remove: v.array(DraftId) }),
  v.object({ type: v.literal('locate'), stack: v.string() }),
]);

export type Script = v.InferOutput<typeof Script>;
export type ReplayText = v.InferOutput<typeof ReplayText>;
export type Draft = v.InferOutput<typeof Draft>;
export type Offer = v.InferOutput<typeof Offer>;
export type Open = v.InferOutput<typeof Open>;
export type ServerMessage = v.InferOutput<typeof ServerMessage>;
export type PageMessage = v.InferOutput<typeof PageMessage>;

export function parseServerMessage(json: unknown): ServerMessage | undefined {
  return parseJson(ServerMessage, json);
}

export function parsePageMessage(json: unknown): PageMessage | undefined {
  return parseJson(PageMessage, json);
}

export function parseDraft(json: unknown): Draft | undefined {
  return parseJson(Draft, json);
}
