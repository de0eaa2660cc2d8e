import type { Bytes } from '../base/bytes';
import type { Reply } from '../protocol/reply';
import type { ClientState } from './client-state';
import type { SimulatedDisk } from './disk/simulated-disk';
import type { ObservedNode } from './observed-node';
import type { TickSkipper } from './tick-skipper';

const FIRST_CLIENT_PORT = 50_000;
export const WORKLOAD_CLIENT = 0;

export function addressOfConsole(client: number): string {
  return `127.0.0.1:${FIRST_CLIENT_PORT + client}`;
}

/** The number of the console at this address, or null for any other peer. */
export function consoleAt(address: string): number | null {
  const client = Number(address.split(':')[1]) - FIRST_CLIENT_PORT;
  return client > WORKLOAD_CLIENT && address === addressOfConsole(client) ? client : null;
}

export interface WorkloadClient {
  request(argv: Bytes[]): Reply;
  close(): void;
}

/** What a simulation acts on: a lone node, or a network of them. Consoles are numbered from 1. */
export interface Ground {
  /** Unix time. */
  readonly nowMicros: number;
  /** The node that the views show, and its disk. */
  readonly shown: ObservedNode;
  readonly disk: SimulatedDisk;
  /** `around` wraps the work on each node that the command goes to, which is by then the one shown. */
  command(client: number, argv: Bytes[], around: (run: () => void) => void): void;
  changeConnection(client: number, change: 'open' | 'close'): void;
  /** The database that a console has selected. Asking does not connect it. */
  selectedDatabase(client: number): number;
  clientStates(): ClientState[];
  /** A client like the first console. */
  connectWorkload(): WorkloadClient;
  /** Moves the clock to the shown node's next turn or, if it has none by then, to `untilMicros`. */
  reachNextTurn(untilMicros: number, skipper: TickSkipper): boolean;
  /** Says whether it was woken by something that another node sent. */
  takeTurn(): boolean;
}
