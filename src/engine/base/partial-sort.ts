export type Comparison<Item> = (a: Item, b: Item) => number;

const FEWEST_TO_PARTITION = 7;
const MOST_FOR_THREE_SAMPLES = 40;

/**
 * Puts the right items at the indexes `first` to `last`, and leaves the rest in any order. This is Bentley and
 * McIlroy's quicksort, skipping the parts that are not wanted. It is not stable, and replies show the order in
 * which it leaves ties, so no other algorithm would agree with Redis.
 */
export function sortPartly<Item>(
  items: Item[],
  compare: Comparison<Item>,
  first: number,
  last: number,
): void {
  const parts = [{ start: 0, end: items.length }];
  for (let part = parts.pop(); part !== undefined; part = parts.pop()) {
    const { start, end } = part;
    if (last < start || first >= end) continue;
    if (end - start < FEWEST_TO_PARTITION) {
      sortByInsertion(items, compare, start, end);
    } else {
      swap(items, start, choosePivot(items, compare, start, end));
      const { smaller, larger } = partition(items, compare, start, end);
      parts.push({ start, end: start + smaller }, { start: end - larger, end });
    }
  }
}

function swap(items: unknown[], a: number, b: number): void {
  const held = items[a];
  items[a] = items[b];
  items[b] = held;
}

function sortByInsertion<Item>(items: Item[], compare: Comparison<Item>, start: number, end: number): void {
  for (let next = start + 1; next < end; next++) {
    for (let at = next; at > start && compare(items[at - 1], items[at]) > 0; at--) swap(items, at - 1, at);
  }
}

/** The middle item, the median of three, or the median of three such medians, as the part grows. */
function choosePivot<Item>(items: Item[], compare: Comparison<Item>, start: number, end: number): number {
  const median = (a: number, b: number, c: number): number => {
    const direction = compare(items[a], items[b]) < 0 ? -1 : 1;
    if (compare(items[b], items[c]) * direction > 0) return b;
    return compare(items[a], items[c]) < 0 === direction < 0 ? c : a;
  };
  const length = end - start;
  const middle = start + (length >> 1);
  if (length === FEWEST_TO_PARTITION) return middle;
  if (length <= MOST_FOR_THREE_SAMPLES) return median(start, middle, end - 1);
  const gap = length >> 3;
  const around = (at: number): number => median(at - gap, at, at + gap);
  return median(around(start + gap), around(middle), around(end - 1 - gap));
}

/** Splits around the first item. Its equals gather at both ends, and are then moved to the middle. */
function partition<Item>(
  items: Item[],
  compare: Comparison<Item>,
  start: number,
  end: number,
): { smaller: number; larger: number } {
  const pivot = items[start];
  let [left, leftEquals, right, rightEquals] = [start + 1, start + 1, end - 1, end - 1];
  for (;;) {
    for (let order; left <= right && (order = compare(items[left], pivot)) <= 0; left++) {
      if (order === 0) swap(items, leftEquals++, left);
    }
    for (let order; left <= right && (order = compare(items[right], pivot)) >= 0; right--) {
      if (order === 0) swap(items, rightEquals--, right);
    }
    if (left > right) break;
    swap(items, left++, right--);
  }

  const exchangeEnds = (from: number, to: number, count: number): void => {
    for (let index = 0; index < count; index++) swap(items, from + index, to - count + index);
  };
  const [smaller, larger] = [left - leftEquals, rightEquals - right];
  exchangeEnds(start, left, Math.min(leftEquals - start, smaller));
  exchangeEnds(left, end, Math.min(larger, end - 1 - rightEquals));
  return { smaller, larger };
}
