/** Long enough for the first reply and its picture to have the network to themselves. */
const HEAD_START_MS = 3000;

/** Has the browser keep the whole site. It offers that only over HTTPS and on localhost. */
export function keepOffline(): void {
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  // A private window may refuse, and the page works without it.
  setTimeout(() => navigator.serviceWorker.register('./sw.js').catch(console.warn), HEAD_START_MS);
}
