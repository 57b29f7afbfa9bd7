/** Notices tell a developer that something is drawn differently than they meant. They never change a picture or the RAM. */

type Listener = (message: string) => void;

/** Each listener has the topics that it was already told about. */
const listeners = new Map<Listener, Set<string>>();

/** Passes each notice to `listener` once, until the returned function is called. Built pages do not listen. */
export function listenToNotices(listener: Listener): () => void {
  listeners.set(listener, new Set());
  return () => listeners.delete(listener);
}

export function isListening(): boolean {
  return listeners.size > 0;
}

/** Reports a message, unless its topic was reported before. */
export function notice(topic: string, message: string = topic): void {
  noticeNew([topic], () => message);
}

/** Reports one message about those of the topics that were not reported before. */
export function noticeNew(topics: Iterable<string>, describe: (newTopics: string[]) => string): void {
  for (const [listener, reported] of listeners) {
    const newTopics = [...new Set(topics)].filter((topic) => !reported.has(topic));
    for (const topic of newTopics) reported.add(topic);
    if (newTopics.length > 0) listener(describe(newTopics));
  }
}
