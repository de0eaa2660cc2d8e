import { useDeferredValue, useSyncExternalStore } from 'react';

export type Route =
  | { page: 'home' }
  | { page: 'sandbox' }
  /** With no lesson, the list of lessons. Steps count from 1. */
  | { page: 'learn'; lesson?: string; step?: number }
  /** With no payload, the file that was just opened. */
  | { page: 'share'; payload?: string }
  /** With no command, the list of commands. */
  | { page: 'reference'; command?: string }
  /** With no round, the drill's menu. */
  | { page: 'drill'; round?: string }
  | { page: 'revision' }
  | { page: 'unknown' };

export function parseRoute(hash: string): Route {
  const path = hash.replace(/^#?\/?/, '').replace(/\/$/, '');
  if (path === '') return { page: 'home' };
  if (path === 'sandbox') return { page: 'sandbox' };
  if (path === 'share') return { page: 'share' };
  if (path.startsWith('share/')) return { page: 'share', payload: path.slice('share/'.length) };
  const reference = /^reference(?:\/([\w.-]+))?$/.exec(path);
  if (reference) return { page: 'reference', command: reference[1] };
  if (path === 'revision') return { page: 'revision' };
  const drill = /^drill(?:\/(.+))?$/.exec(path);
  if (drill) return { page: 'drill', round: drill[1] };
  const learn = /^learn(?:\/([\w-]+)(?:\/([1-9]\d*))?)?$/.exec(path);
  if (!learn) return { page: 'unknown' };
  return { page: 'learn', lesson: learn[1], step: learn[2] ? Number(learn[2]) : undefined };
}

export function lessonLink(lesson: string, step?: number): string {
  return step === undefined ? `#/learn/${lesson}` : `#/learn/${lesson}/${step}`;
}

export function shareLink(payload: string): string {
  return `#/share/${payload}`;
}

function subscribe(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  // The old page stays while the new one loads. A blank fallback would be held for 300 ms by React.
  return parseRoute(useDeferredValue(hash));
}
