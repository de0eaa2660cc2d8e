import type { Random } from '../../../base/random';
import { countBelow } from '../../../base/sorted';

/** One id in this many belongs to a product, so most plausible ids are made up. */
const ID_SPACING = 200;
/** The product of rank n is asked for in proportion to 1 / n to this power. */
const POPULARITY_SKEW = 0.8;

/** Which products exist, and how popular each is. */
export class Catalogue {
  /** The most popular first. */
  readonly ids: number[];
  readonly highestId: number;
  private readonly existing: ReadonlySet<number>;
  private readonly cumulativeWeights: Float64Array;

  constructor(count: number, random: Random) {
    this.ids = Array.from({ length: count }, (_, index) => index * ID_SPACING + 1 + random.below(ID_SPACING));
    this.highestId = count * ID_SPACING;
    this.existing = new Set(this.ids);
    let total = 0;
    this.cumulativeWeights = Float64Array.from(
      this.ids,
      (_, rank) => (total += (rank + 1) ** -POPULARITY_SKEW),
    );
  }

  has(id: number): boolean {
    return this.existing.has(id);
  }

  drawByPopularity(random: Random): number {
    const weights = this.cumulativeWeights;
    return this.ids[countBelow(weights, random.fraction() * weights[weights.length - 1])];
  }

  drawMadeUp(random: Random): number {
    for (;;) {
      const id = 1 + random.below(this.highestId);
      if (!this.has(id)) return id;
    }
  }
}
