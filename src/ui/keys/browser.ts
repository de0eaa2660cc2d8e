import { createStore, type StoreApi } from 'zustand';
import { bytesFromText } from '../../engine/base/bytes';
import type { ValueType } from '../../engine/values/value';
import type { KeyOrder } from '../../engine/world/key-listing';
import type { Session } from '../state/session';

export interface Sorting {
  order: KeyOrder;
  descending: boolean;
}

/** What the learner has asked the Keys view for. */
export interface Browser {
  text: string;
  type: ValueType | null;
  /** Null until a column is chosen. */
  sorting: Sorting | null;
  edition: number;
}

const browsers = new WeakMap<Session, StoreApi<Browser>>();

/** It outlasts the view, so a search is still there after a look at one of its keys. */
export function browserOf(session: Session): StoreApi<Browser> {
  const known = browsers.get(session);
  if (known) return known;
  const browser = createStore<Browser>(() => ({ text: '', type: null, sorting: null, edition: 0 }));
  browsers.set(session, browser);
  session.workloads.store.subscribe(({ run }) => {
    if (run?.phase === 'ended') browser.setState(({ edition }) => ({ edition: edition + 1 }));
  });
  return browser;
}

/** Text with nothing of a glob in it is looked for anywhere in a name. */
export function patternFor(text: string): string {
  if (text === '') return '*';
  return bytesFromText(/[*?[\\]/.test(text) ? text : `*${text}*`);
}
