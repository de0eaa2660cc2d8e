import { create } from 'zustand';
import { troubleOf, useTrouble } from './trouble';

export const KEY_PREFIX = 'rehash.';

/** A small JSON value that outlasts the page, is the same in every tab, and goes into an export. */
export interface Persisted<Value> {
  /** A React hook. */
  use(): Value;
  get(): Value;
  set(value: Value): void;
  /** Changes the value as it is stored now, which keeps what another tab has just added. */
  update(change: (value: Value) => Value): void;
  /** Hears of other tabs' changes too. Returns the way to stop listening. */
  subscribe(listener: (value: Value) => void): () => void;
}

export const isText = (value: unknown): value is string => typeof value === 'string';
export const isTextList = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);

/** The JSON of the values that storage did not take, by key. */
export const unsavedValues = new Map<string, string>();

/**
 * `isValid` guards against a damaged value or one from another release. If storage is full or blocked, the value
 * lives on in memory and the page says so. For example: `persisted('editor.lua', '', isText)`.
 */
export function persisted<Value>(
  name: string,
  initial: Value,
  isValid: (stored: unknown) => stored is Value,
): Persisted<Value> {
  const key = KEY_PREFIX + name;

  function read(otherwise: Value): Value {
    if (unsavedValues.has(key)) return otherwise;
    try {
      const text = localStorage.getItem(key);
      const stored: unknown = text === null ? otherwise : JSON.parse(text);
      return isValid(stored) ? stored : otherwise;
    } catch {
      return otherwise;
    }
  }

  const useValue = create(() => ({ value: read(initial) }));
  const get = (): Value => useValue.getState().value;

  function set(value: Value): void {
    useValue.setState({ value });
    try {
      localStorage.setItem(key, JSON.stringify(value));
      unsavedValues.delete(key);
      if (unsavedValues.size === 0) useTrouble.setState({ values: null });
    } catch (error) {
      unsavedValues.set(key, JSON.stringify(value));
      useTrouble.setState({ values: troubleOf(error) });
    }
  }

  globalThis.addEventListener?.('storage', (event) => {
    if (event.key === key) useValue.setState({ value: read(get()) });
  });

  return {
    use: function usePersisted() {
      return useValue((state) => state.value);
    },
    get,
    set,
    update: (change) => set(change(read(get()))),
    subscribe: (listener) => useValue.subscribe(({ value }) => listener(value)),
  };
}
