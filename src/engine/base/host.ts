import type { Bytes } from './bytes';
import type { Disk } from './disk';
import type { Milestone } from './milestone';
import type { Network } from './network';
import type { Random } from './random';
import type { WorkCounter } from './work';

/** All that a node knows of the outside. A world simulates it; the TCP server supplies the real thing. */
export interface Host {
  /** Unix time in microseconds. */
  nowMicros(): number;
  readonly random: Random;
  /** The node adds up its work here. A simulated host lets its clock run by that much. */
  readonly work: WorkCounter;
  /** The most data, in Redis's bytes, that this host can hold without JavaScript running out of memory. */
  readonly capacityBytes: number;
  /** Hex digits that nobody can predict. A simulated host, which must replay exactly, has none. */
  secretHex?(digits: number): string;
  /** Blocks the thread. Only a host with a real clock has it. */
  sleep?(micros: number): void;
  /** The server's standard output, if it has one. */
  log?(text: Bytes): void;
  readonly pid?: number;
  readonly disk?: Disk;
  readonly network?: Network;
  /** Ends the process once the present piece of work is done. */
  exit?(status: number): void;
  /** Where its redis.conf is, for INFO. */
  readonly configPath?: Bytes;
  /** Makes the next start use the present settings. A host that keeps no configuration has none. */
  rewriteConfig?(): void;
  /** Tells an onlooker. It never changes what the node does. */
  announce?(milestone: Milestone): void;
}
