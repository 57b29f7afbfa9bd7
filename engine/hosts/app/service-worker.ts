// Keeps an app playable with no network. It asks the network first, so a new release is used at the very next start.
// The game is one file, so nothing that is fetched later can disturb one that is running.

interface ExtendableEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: ExtendableEvent;
  message: ExtendableEvent & { readonly data: readonly string[] };
  fetch: ExtendableEvent & { readonly request: Request; respondWith(response: Promise<Response>): void };
}

/** TypeScript cannot have the types of a page and of a service worker in one project. */
declare const self: {
  readonly registration: { readonly scope: string };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): void;
};
/** The build defines this as the names of the app's files. */
declare const APP_FILES: readonly string[];

/** Milliseconds that a start waits for a slow network. The download then goes on, for the start after this one. */
const PATIENCE = 3000;

const { scope } = self.registration;
/** All the apps of a site share its caches, so each names its own after its folder. */
const openCache = (): Promise<Cache> => caches.open(`rcade ${scope}`);

self.addEventListener('install', (event) => {
  event.waitUntil(Promise.all([self.skipWaiting(), ...APP_FILES.map((name) => download(scope + name))]));
});

// The page reports the other files that it has loaded, such as a template's pictures.
self.addEventListener('message', (event) => {
  const keep = async (url: string): Promise<unknown> => (await (await openCache()).match(url)) ?? download(url);
  event.waitUntil(Promise.allSettled(event.data.filter((url) => url.startsWith(scope)).map(keep)));
});

self.addEventListener('fetch', (event) => {
  const { method, url, headers } = event.request;
  if (method === 'GET' && url.startsWith(scope) && !headers.has('range')) event.respondWith(answer(event));
});

async function answer(event: Events['fetch']): Promise<Response> {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  const isPage = [scope, `${scope}index.html`].includes(origin + pathname);
  const url = isPage ? `${scope}index.html` : origin + pathname + search;
  const kept = await (await openCache()).match(url);
  // Anything else in this folder, such as another game, is not this app's business.
  if (!kept) return isPage ? download(url).catch(() => fetch(request)) : fetch(request);
  const fresh = download(url).catch(() => kept);
  event.waitUntil(fresh);
  return Promise.race([fresh, new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

/** Replaces the kept copy of a file, once the whole of the new one has arrived. */
async function download(url: string): Promise<Response> {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}.`);
  // A browser refuses a page that came through a redirect, and this copy has forgotten any.
  const whole = new Response(await response.blob(), response);
  await (await openCache()).put(url, whole.clone());
  return whole;
}

export {};
