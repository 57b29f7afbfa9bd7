/** Notices tell a developer that something is drawn differently than they meant. They never change a picture or the RAM. */

type Listener = (message: string) => void;

/** Each listener has the topics that it was already told about. */
const listeners = new Map<Listener, Set<unknown>>();

/** Passes each notice to `listener` once, until the returned function is called. Built pages do not listen. */
export function listenToNotices(listener: Listener): () => void {
  listeners.set(listener, new Set());
  return () => listeners.delete(listener);
}

/** Says whether some listener has not been told about a topic. If none is left, there is no need to look for the problem. */
export function isUnreported(topic: unknown): boolean {
  for (const reported of listeners.values()) if (!reported.has(topic)) return true;
  return false;
}

/** Reports a message, unless its topic was reported before. */
export function notice(topic: string, message: string = topic): void {
  noticeNew([topic], () => message);
}

/** Reports one message about those of the topics that were not reported before. */
export function noticeNew<T>(topics: readonly T[], describe: (newTopics: T[]) => string): void {
  for (const [listener, reported] of listeners) {
    const newTopics = [...new Set(topics)].filter((topic) => !reported.has(topic));
    for (const topic of newTopics) reported.add(topic);
    if (newTopics.length > 0) listener(describe(newTopics));
  }
}
