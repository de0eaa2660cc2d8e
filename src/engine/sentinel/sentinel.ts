import type { Bytes } from '../base/bytes';
import { log, type LogLevel } from '../server/log';
import type { Server } from '../server/server';
import type { Group } from './group';
import { DEFAULT_TIMINGS, type Timings } from './timings';

export const CRASH_POINTS = ['crash-after-election', 'crash-after-promotion'] as const;
export type CrashPoint = (typeof CRASH_POINTS)[number];

const SIMULATED_CRASH_STATUS = 99;

const SENTINELS = new WeakMap<Server, Sentinel>();

/** Null for a node that is not in sentinel mode. */
export function sentinelOf(server: Server): Sentinel | null {
  return SENTINELS.get(server) ?? null;
}

/** The state of one Sentinel. The rules that act on it are in the files beside this one; tick.ts runs them. */
export class Sentinel {
  /** Unlike a run id, it survives a restart. */
  id: Bytes;
  /** The highest epoch that it has heard of. Each election has one of its own. */
  currentEpoch = 0;
  readonly groups = new Map<Bytes, Group>();
  readonly timings: Timings = { ...DEFAULT_TIMINGS };
  /** Those of SENTINEL CONFIG, in its order. An empty text and port 0 stand for none. */
  readonly options = {
    'resolve-hostnames': 'no',
    'announce-hostnames': 'no',
    'announce-ip': '',
    'announce-port': '0',
    'sentinel-user': '',
    'sentinel-pass': '',
  };
  deniesScriptChanges = true;
  readonly crashPoints = new Set<CrashPoint>();
  /** Null unless it distrusts its own clock. */
  tiltSince: number | null = null;
  lastTickAt: number;
  hz = 10;

  constructor(readonly server: Server) {
    this.id = server.host.random.hex(40);
    this.lastTickAt = this.now;
    SENTINELS.set(server, this);
  }

  /** Unix time in milliseconds. */
  get now(): number {
    return Math.floor(this.server.host.nowMicros() / 1000);
  }

  log(text: Bytes, level: LogLevel = 'warning'): void {
    log(this.server, level, text);
  }

  /** SENTINEL SIMULATE-FAILURE. If this returns true, the caller must do nothing more. */
  crashesAt(point: CrashPoint): boolean {
    if (!this.crashPoints.has(point)) return false;
    this.log('Sentinel CRASH because of SENTINEL simulate-failure');
    this.server.host.exit?.(SIMULATED_CRASH_STATUS);
    return true;
  }
}
