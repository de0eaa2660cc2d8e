import { Random } from '../../engine/base/random';

export const SEED_LIMIT = 1_000_000_000;

/** The draws that making a question or dealing a round needs. */
export class Dice extends Random {
  /** Both ends included. */
  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]);
  }
}
