/** What a page's own code asks for is data, such as scores, which must not come from a cache. */
const REQUESTS_OF_CODE = ['fetch', 'xmlhttprequest', 'beacon'];

/** Makes a page an app that starts with no network. From disk or over plain HTTP, it stays an ordinary page. */
export async function installApp(workerUrl: string): Promise<void> {
  if (!navigator.serviceWorker || !location.protocol.startsWith('http')) return;
  // Without this, a browser that is short of space may erase the saved games.
  void navigator.storage.persist?.();
  // `serviceWorker.ready` could give the worker of another app, in a folder above this one.
  const registration = await navigator.serviceWorker.register(workerUrl);
  const report = (list: PerformanceObserverEntryList): void => {
    const entries = list.getEntries() as PerformanceResourceTiming[];
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    worker?.postMessage(entries.filter((it) => !REQUESTS_OF_CODE.includes(it.initiatorType)).map(({ name }) => name));
  };
  new PerformanceObserver(report).observe({ type: 'resource', buffered: true });
}
