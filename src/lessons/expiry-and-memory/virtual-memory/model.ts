import { Random } from '../../../engine/base/random';
import { COST } from '../../../engine/base/work';

/*
 * A model of swapping values in, as Redis 2.0 to 2.4 did. It is no part of the engine. Swapping out is
 * taken to be instant and exactly LRU, which flatters the real thing.
 */

export interface SwapSettings {
  /** `vm-max-threads` above 0. The swap file had one lock, so more threads did not read it any faster. */
  isThreaded: boolean;
  /** How many of the values fit in memory. */
  resident: number;
  diskMs: number;
}

/** Times are in milliseconds. */
export interface Request {
  client: number;
  sentAt: number;
  answeredAt: number;
  /** When the disk was reading this request's value, if it had been swapped out. */
  read: { from: number; to: number } | null;
}

export interface SwapRun {
  requests: Request[];
  /** Of the clients that read only hot values. */
  hot: { served: number; longestWaitMs: number };
}

export const VALUES = 200;
export const HOT_VALUES = 20;
export const RUN_MS = 1000;
export const HOT_CLIENTS = [1, 2, 3];
/** It reads the values that are not hot. */
export const COLD_CLIENT = 4;
export const SPINNING_DISK_MS = 8;
export const SSD_MS = 0.1;
export const BLOCKING: SwapSettings = { isThreaded: false, resident: 40, diskMs: SPINNING_DISK_MS };

const COMMAND_MS = (COST.command + COST.dictOperation) / 1e6;
/** The mean pause between a reply and that client's next request. */
const HOT_PAUSE_MS = 1;
const COLD_PAUSE_MS = 10;

/** One main thread, one disk, and the values in memory. Requests must come in the order of their times. */
class SwappingServer {
  /** When each value is, or will be, in memory. The least recently used comes first. */
  private readonly readyAt = new Map<number, number>();
  private mainFreeAt = 0;
  private diskFreeAt = 0;

  constructor(private readonly settings: SwapSettings) {
    for (let value = settings.resident - 1; value >= 0; value--) this.readyAt.set(value, 0);
  }

  serve(client: number, value: number, sentAt: number): Request {
    const startedAt = Math.max(sentAt, this.mainFreeAt);
    const read = this.readyAt.has(value) ? null : this.readFromDisk(startedAt);
    const readyAt = read?.to ?? this.readyAt.get(value)!;
    this.markUsed(value, readyAt);
    const answeredAt = Math.max(startedAt, readyAt) + COMMAND_MS;
    this.mainFreeAt = this.settings.isThreaded ? startedAt + COMMAND_MS : answeredAt;
    return { client, sentAt, answeredAt, read };
  }

  private readFromDisk(wantedAt: number): Request['read'] {
    const from = Math.max(wantedAt, this.diskFreeAt);
    this.diskFreeAt = from + this.settings.diskMs;
    return { from, to: this.diskFreeAt };
  }

  private markUsed(value: number, readyAt: number): void {
    this.readyAt.delete(value);
    this.readyAt.set(value, readyAt);
    const [idlest] = this.readyAt.keys();
    if (this.readyAt.size > this.settings.resident) this.readyAt.delete(idlest);
  }
}

/** Each client sends a GET, waits for the reply, pauses and sends the next. */
export function runSwapModel(settings: SwapSettings): SwapRun {
  const server = new SwappingServer(settings);
  const clients = [...HOT_CLIENTS, COLD_CLIENT].map((id) => {
    const random = new Random(id);
    const isCold = id === COLD_CLIENT;
    const pause = (): number => (isCold ? COLD_PAUSE_MS : HOT_PAUSE_MS) * (0.5 + random.fraction());
    const pick = (): number =>
      isCold ? HOT_VALUES + random.below(VALUES - HOT_VALUES) : random.below(HOT_VALUES);
    return { id, pause, pick, sendsAt: pause() };
  });

  const requests: Request[] = [];
  for (;;) {
    const next = clients.reduce((a, b) => (b.sendsAt < a.sendsAt ? b : a));
    if (next.sendsAt >= RUN_MS) break;
    const request = server.serve(next.id, next.pick(), next.sendsAt);
    requests.push(request);
    next.sendsAt = request.answeredAt + next.pause();
  }

  const waits = requests
    .filter(({ client }) => client !== COLD_CLIENT)
    .map(({ sentAt, answeredAt }) => answeredAt - sentAt);
  return { requests, hot: { served: waits.length, longestWaitMs: Math.max(...waits) } };
}
