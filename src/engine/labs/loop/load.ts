import type { Bytes } from '../../base/bytes';
import type { Random } from '../../base/random';
import { isErrorReply, type Reply } from '../../protocol/reply';
import type { Agenda } from './agenda';
import { Caller } from './caller';
import type { Kernel } from './kernel';
import { Line, Pool } from './line';
import type { Request, Summary } from './picture';
import { commandsIn, type Settings } from './settings';

/** A client's own work between two requests, at most. Being random, it keeps the clients out of step. */
const TURNAROUND_MICROS = 10;
const BACK_OFF_MICROS = 1000;
const CLIENTS_DRAWN = 4;

type Figures = Pick<
  Summary,
  'commandsAnswered' | 'commandsPerSecond' | 'clientsAnswered' | 'failures' | 'firstError' | 'latency'
>;

/** The application's clients. Each sends its next request only once the last has ended. */
export class Load {
  readonly drawnRequests: Request[] = [];
  private readonly callers: Caller[] = [];
  private readonly template: Bytes[];
  private readonly latencies: number[] = [];
  private readonly answered = new Set<Request['client']>();
  private readonly failures: Summary['failures'] = {};
  private firstError: Bytes | null = null;
  private commandsAnswered = 0;
  private lastAnswerAt = 0;

  constructor(
    private readonly settings: Settings,
    private readonly agenda: Agenda,
    kernel: Kernel,
    private readonly random: Random,
  ) {
    const { clients, connections, poolSize, clientTimeoutMs, pauseMs, durationMs } = settings;
    const value = 'x'.repeat(settings.valueBytes);
    this.template = commandsIn(settings.request)![0].map((word) => word.replaceAll('{value}', value));
    const shared = new Pool(poolSize, () => new Line(kernel, 'idle'));
    const spread = Math.min(kernel.roundTrip + pauseMs * 1000, (durationMs * 1000) / 2);
    // An application that has been up for a while has its connections already, as far as there was room.
    const wanted = { own: clients, pool: poolSize, fresh: 0 }[connections];
    const openAtStart = Math.min(wanted, settings.maxclients - settings.idleConnections);
    for (let client = 1; client <= clients; client++) {
      const pool = connections === 'pool' ? shared : new Pool(1, () => new Line(kernel, client));
      if (client <= openAtStart) pool.stock();
      const caller = new Caller(agenda, {
        client,
        pool,
        timeoutMicros: clientTimeoutMs * 1000,
        keepsConnection: connections !== 'fresh',
      });
      this.callers.push(caller);
      agenda.at((spread * (client - 1)) / clients, () => this.request(caller));
    }
  }

  /** If the run was cut off, it is no fault of the server's that some requests are still under way. */
  finish(endedAt: number, wasCutOff: boolean): Figures {
    if (!wasCutOff) for (const caller of this.callers) caller.giveUp();
    const { commandsAnswered, failures, firstError } = this;
    const sorted = Float64Array.from(this.latencies).sort();
    const percentile = (share: number): number => sorted[Math.ceil(sorted.length * share) - 1];
    const micros = Math.max(this.lastAnswerAt, Math.min(endedAt, this.settings.durationMs * 1000), 1);
    return {
      commandsAnswered,
      commandsPerSecond: (commandsAnswered / micros) * 1e6,
      clientsAnswered: this.answered.size,
      failures,
      firstError,
      latency:
        sorted.length === 0 ? null : { p50: percentile(0.5), p99: percentile(0.99), worst: percentile(1) },
    };
  }

  private request(caller: Caller): void {
    const { agenda, settings, random } = this;
    const commands = Array.from({ length: settings.pipeline }, () => {
      const number = String(random.below(settings.keys));
      return this.template.map((word) => word.replaceAll('{n}', number));
    });
    caller.call(commands, (request, replies) => {
      this.count(request, replies);
      const pause = Math.max(settings.pauseMs * 1000, request.outcome === 'ok' ? 0 : BACK_OFF_MICROS);
      const nextAt = agenda.now + pause + random.fraction() * TURNAROUND_MICROS;
      if (nextAt < settings.durationMs * 1000) agenda.at(nextAt, () => this.request(caller));
    });
  }

  private count(request: Request, replies: Reply[]): void {
    const { client, outcome, start, end } = request;
    if (Number(client) <= CLIENTS_DRAWN) this.drawnRequests.push(request);
    this.latencies.push(end - start);
    if (outcome === 'ok') {
      this.commandsAnswered += request.commands;
      this.answered.add(client);
      this.lastAnswerAt = end;
    } else {
      this.failures[outcome] = (this.failures[outcome] ?? 0) + 1;
      if (outcome === 'error') this.firstError ??= replies.find(isErrorReply)!.text;
    }
  }
}
