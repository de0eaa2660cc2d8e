import { Random } from '../../base/random';
import { BASELINE_BYTES } from '../../keyspace/memory-ledger';
import { App } from './app/app';
import { BLOOM_KEY, bloomOffsets, expectedFalsePositives } from './app/bloom';
import { productKey } from './app/copies';
import { readProduct } from './app/read-product';
import { invalidateFromBinlog, updateProduct } from './app/update-product';
import { Visit } from './app/visit';
import { type Experiment, type Plan, type Settings, SETTINGS, withDefaults } from './experiment';
import { findHotKeys } from './hot-keys';
import type { BloomPicture, HotKey, Journey, RunPicture, Slice, Totals } from './picture';
import { failureWindow, type Request, Scenario } from './scenario';
import type { Program } from './scheduler';
import type { SqlServer } from './services/database';
import { journeyOf, traceOf } from './traces';

export const SLICES = 100;
/** About this many customers' requests are sampled for drawing. */
const JOURNEYS = 320;

export function samplingFor({ rate, seconds }: Settings): number {
  return Math.ceil((rate * seconds) / JOURNEYS);
}

/** One application meeting one failure. Runs with the same seed get the same requests at the same moments. */
export class Run {
  readonly app: App;
  readonly slices: Slice[] = [];
  private readonly journeys: Journey[] = [];
  private readonly sampling: number;
  private readonly bitmap: string | null;
  private readonly commandsBefore: number;
  private hotKeys: HotKey[] | null = null;
  private requests = 0;
  private redisCommands = 0;

  constructor(
    experiment: Experiment,
    private readonly plan: Plan,
    worldSeed: number,
  ) {
    const settings = withDefaults(SETTINGS, experiment.settings);
    const seeds = new Random(new Random(worldSeed).below(2 ** 30) + settings.seed);
    const random = new Random(seeds.below(2 ** 31));
    const app = (this.app = new App(settings, plan, seeds));
    const scenario = new Scenario(experiment, app, random);
    this.sampling = samplingFor(settings);
    scenario.setStage();
    this.bitmap = app.uses.bloom ? (app.redis.execute(['GET', BLOOM_KEY]) as string) : null;
    this.commandsBefore = app.redis.server.stats.commandsProcessed;

    const wholeRun = [0, settings.seconds * 1000] as const;
    this.repeat(random, settings.rate, wholeRun, () => this.serve(scenario.drawCustomer()));
    this.repeat(random, settings.writes, wholeRun, () =>
      updateProduct(new Visit(app, app.catalogue.drawByPopularity(random))),
    );
    if (experiment.failure === 'penetration') {
      this.repeat(random, settings.rate, failureWindow(settings), () => this.serve(scenario.drawAttacker()));
    }
    if (app.uses.binlog && !app.uses.noCache) {
      app.database.binlogSubscribers.push(({ id }) =>
        app.scheduler.start(invalidateFromBinlog(new Visit(app, id))),
      );
    }
  }

  get isComplete(): boolean {
    return this.slices.length === SLICES;
  }

  /** Runs the next slice. After the last, the requests that are still under way finish, and count in the totals. */
  advance(): void {
    const { scheduler, settings, meter, redis, missQueue, database } = this.app;
    const lengthMs = (settings.seconds * 1000) / SLICES;
    const endMs = (this.slices.length + 1) * lengthMs;
    scheduler.runUntil(endMs);
    redis.catchUp();
    const { keys } = redis.server.keyspace.databases[0];
    this.slices.push({
      ...meter.endSlice(lengthMs),
      endMs,
      keys: keys.size,
      hasHotKey: database.slowId === null ? null : Boolean(keys.peek(productKey(database.slowId))),
      busyConnections: this.overReaders(({ pool }) => pool.inside),
      waitingForConnection: this.overReaders(({ pool }) => pool.waiting),
      waitingInApp: meter.sleepers + missQueue.waiting,
    });
    if (this.isComplete) scheduler.runToEnd();
    this.redisCommands = redis.server.stats.commandsProcessed - this.commandsBefore;
  }

  findHotKeys(): void {
    this.hotKeys ??= findHotKeys(this.app);
  }

  totals(): Totals {
    const { meter, redis, localCache } = this.app;
    return {
      ...meter.whole.measures(),
      ...meter.counts,
      customers: meter.whole.replies,
      outcomes: { ...meter.outcomes },
      longestPoolQueue: this.overReaders(({ pool }) => pool.longestQueue),
      peakBytes: redis.server.keyspace.memory.peakBytes - BASELINE_BYTES,
      localCopies: localCache.size,
      redisCommands: this.redisCommands,
    };
  }

  picture(): RunPicture {
    const { tuning, connections, capacity, meter } = this.app;
    return {
      remedies: this.plan.remedies,
      tuning,
      connections,
      capacity,
      slices: [...this.slices],
      totals: this.totals(),
      journeys: [...this.journeys],
      traces: [...meter.slowest].map(([kind, { visit, tookMs }]) => traceOf(kind, visit, tookMs)),
      bloom: this.bloomPicture(),
      hotKeys: this.hotKeys,
    };
  }

  /** Starts a program at random moments, `perSecond` times a second on average, as independent clients would. */
  private repeat(
    random: Random,
    perSecond: number,
    [fromMs, untilMs]: readonly [number, number],
    program: () => Program,
  ): void {
    const { scheduler } = this.app;
    const scheduleAfter = (afterMs: number): void => {
      const atMs = afterMs - (Math.log(1 - random.fraction()) * 1000) / perSecond;
      if (atMs < untilMs) scheduler.after(atMs - scheduler.nowMs, arrive);
    };
    const arrive = (): void => {
      scheduler.start(program());
      scheduleAfter(scheduler.nowMs);
    };
    scheduleAfter(fromMs);
  }

  private *serve(request: Request): Program {
    const isSampled = this.requests++ % this.sampling === 0;
    const visit = new Visit(this.app, request.id);
    const answer = yield* readProduct(visit, request);
    this.app.meter.countAnswer(visit, answer, !request.hasLink);
    if (isSampled) this.journeys.push(journeyOf(visit, answer.outcome));
  }

  private overReaders(read: (server: SqlServer) => number): number {
    return this.app.readers.reduce((sum, server) => sum + read(server), 0);
  }

  private bloomPicture(): BloomPicture | null {
    if (this.bitmap === null) return null;
    const { meter, settings, bloomBits: bits, tuning } = this.app;
    const { bloomHashes: hashes, bloomBitsPerId } = tuning;
    return {
      bitmap: this.bitmap,
      bits,
      hashes,
      ids: settings.products,
      madeUp: meter.bloomVerdicts.size,
      falsePositives: [...meter.bloomVerdicts.values()].filter(Boolean).length,
      expectedShare: expectedFalsePositives(bloomBitsPerId, hashes),
      probes: [...meter.bloomExamples].map(([verdict, id]) => ({
        id,
        verdict,
        offsets: bloomOffsets(id, bits, hashes),
      })),
    };
  }
}
