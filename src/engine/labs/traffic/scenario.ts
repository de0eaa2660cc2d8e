import type { Random } from '../../base/random';
import type { App } from './app/app';
import { drawJitterMs, drawTtlMs } from './app/copies';
import type { Caller } from './app/guards';
import { buildFilters, cacheUntil, fillLocalCache, warm } from './app/prepare';
import type { Experiment, Settings } from './experiment';

const CUSTOMERS = 5000;
/** Of all requests, in a breakdown. */
const HOT_SHARE = 0.5;
/** How many different ids a repeated attack uses. */
const FEW_IDS = 100;

/** A failure begins a fifth of the way through a run. An attack or an outage lasts for two fifths. */
export function failureWindow({ seconds }: Settings): [fromMs: number, untilMs: number] {
  return [seconds * 200, seconds * 600];
}

export interface Request extends Caller {
  id: number;
}

/** What happens to a shop, whatever its remedies: the state it starts in, what breaks, and who asks for what. */
export class Scenario {
  private readonly fewIds: number[];

  constructor(
    private readonly experiment: Experiment,
    private readonly app: App,
    private readonly random: Random,
  ) {
    this.fewIds = Array.from({ length: FEW_IDS }, () => app.catalogue.drawMadeUp(random));
    if (experiment.failure === 'breakdown') app.database.slowId = app.catalogue.ids.at(-1)!;
  }

  setStage(): void {
    const { app } = this;
    const { failure } = this.experiment;
    if (failure !== 'coldStart') {
      for (const id of app.catalogue.ids) cacheUntil(app, id, this.firstExpiryMs(id));
      fillLocalCache(app);
    }
    warm(app);
    buildFilters(app);

    const broken = failure === 'redisDown' ? app.redis : failure === 'databaseDown' ? app.database : null;
    if (broken === null) return;
    const [fromMs, untilMs] = failureWindow(app.settings);
    app.scheduler.after(fromMs - app.nowMs, () => (broken.isDown = true));
    app.scheduler.after(untilMs - app.nowMs, () => (broken.isDown = false));
  }

  drawCustomer(): Request {
    const { random } = this;
    const { catalogue, database } = this.app;
    const hotId = database.slowId !== null && random.fraction() < HOT_SHARE ? database.slowId : null;
    return {
      id: hotId ?? catalogue.drawByPopularity(random),
      address: `user-${random.below(CUSTOMERS)}`,
      hasLink: true,
    };
  }

  drawAttacker(): Request {
    const address = `bot-${this.random.below(this.app.settings.attackers)}`;
    return { id: this.drawMadeUpId(), address, hasLink: false };
  }

  private drawMadeUpId(): number {
    const { random } = this;
    switch (this.experiment.attack) {
      case 'negative':
        return -1 - random.below(this.app.catalogue.highestId);
      case 'repeated':
        return this.fewIds[random.below(FEW_IDS)];
      default:
        return this.app.catalogue.drawMadeUp(random);
    }
  }

  private firstExpiryMs(id: number): number {
    const { app } = this;
    const [failureMs] = failureWindow(app.settings);
    // With jitter a hot key still expires some time, and a breakdown's run is placed around that moment.
    if (id === app.database.slowId) return failureMs;
    if (this.experiment.failure === 'avalanche') return failureMs + drawJitterMs(app);
    return app.random.fraction() * drawTtlMs(app);
  }
}
