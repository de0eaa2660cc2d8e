import type { Session } from '../state/session';

/** Clickers differ in which of these they send. */
const DIRECTIONS = new Map([
  ['PageDown', 1],
  ['ArrowRight', 1],
  ['ArrowDown', 1],
  ['PageUp', -1],
  ['ArrowLeft', -1],
  ['ArrowUp', -1],
]);

/** Whoever is typing keeps the arrows. An empty console line needs only up and down, for its history. */
export function directionOf({ key, target, altKey, ctrlKey, metaKey, shiftKey }: KeyboardEvent): number {
  const element = target as HTMLElement;
  if (altKey || ctrlKey || metaKey || shiftKey || element.closest('[data-editor], select')) return 0;
  const isTyping = element instanceof HTMLInputElement && (element.value !== '' || /Up|Down/.test(key));
  return isTyping && key.startsWith('Arrow') ? 0 : (DIRECTIONS.get(key) ?? 0);
}

/** For each step or demo, the controls that the clicker has pressed are not pressed again. */
const pressed = new WeakSet<Element>();

/** The next frame. After the last, the page's next control marked `data-cue`: in a lesson, a box to run or the next step. */
export async function goForward({ player, travel }: Session): Promise<void> {
  if (player.store.getState().playhead || travel.store.getState().visiting !== null)
    return void (await travel.next());
  const cue = [...document.querySelectorAll<HTMLElement>('[data-cue]')].find((each) => !pressed.has(each));
  if (!cue || cue.ariaDisabled === 'true') return;
  if (cue.dataset.cue === 'once') pressed.add(cue);
  cue.scrollIntoView({ block: 'nearest' });
  cue.click();
}

/** The frame before, or before the first, the previous step. */
export async function goBack({ player, travel }: Session): Promise<void> {
  const place = (): unknown[] => [player.store.getState().playhead, travel.store.getState().visiting];
  const before = place();
  await travel.back();
  if (place().every((part, index) => part === before[index]))
    document.querySelector<HTMLElement>('[data-cue-back]')?.click();
}
