const MAX_NANOS = 1e9;
/** Each doubling of the time is split into this many buckets, which keeps two significant digits. */
const BUCKETS_PER_DOUBLING = 128;
const FIRST_REPORTED_NANOS = 1024;

function bucketOf(nanos: number): number {
  const shift = Math.max(24 - Math.clz32(nanos), 0);
  return shift * BUCKETS_PER_DOUBLING + (nanos >> shift);
}

function lowestIn(bucket: number): number {
  const shift = Math.max(Math.floor(bucket / BUCKETS_PER_DOUBLING) - 1, 0);
  return (bucket - shift * BUCKETS_PER_DOUBLING) * 2 ** shift;
}

function highestIn(bucket: number): number {
  return lowestIn(bucket + 1) - 1;
}

/** How long the runs of one command took, in the buckets of Redis's HDR histogram. Over a second counts as one. */
export class Histogram {
  private readonly counts = new Float64Array(bucketOf(MAX_NANOS) + 1);

  get total(): number {
    return this.countUpTo(this.counts.length);
  }

  record(micros: number): void {
    this.counts[bucketOf(Math.min(Math.max(micros * 1000, 1), MAX_NANOS))]++;
  }

  /** In microseconds. */
  percentile(percent: number): number {
    const wanted = Math.max(Math.round((percent / 100) * this.total), 1);
    let seen = 0;
    const bucket = this.counts.findIndex((count) => (seen += count) >= wanted);
    return (percent === 0 ? lowestIn(bucket) : highestIn(bucket)) / 1000;
  }

  /** Limits in microseconds that double, each with the runs within it. A limit that adds no run is left out. */
  cumulative(): [micros: number, count: number][] {
    const { total } = this;
    const steps: [number, number][] = [];
    for (let nanos = FIRST_REPORTED_NANOS, previous = 0; previous < total; nanos *= 2) {
      const count = this.countUpTo(bucketOf(nanos));
      if (count > previous) steps.push([Math.floor(highestIn(bucketOf(nanos)) / 1000), count]);
      previous = count;
    }
    return steps;
  }

  private countUpTo(bucket: number): number {
    return this.counts.subarray(0, bucket + 1).reduce((sum, count) => sum + count, 0);
  }
}
