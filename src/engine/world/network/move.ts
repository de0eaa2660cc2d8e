import type { Directive } from '../../server/feature';

/** A node's number is the end of its address: node 2 is 10.0.0.2. */
export type NodeNumber = number;

/** How a client finds its server: as told, by MOVED and ASK like `redis-cli -c`, or by asking a Sentinel. */
export type Routing = 'direct' | 'cluster' | 'sentinel';

export type Fault = 'shutdown' | 'kill' | 'cut-power' | 'pause' | 'resume';

/**
 * `replicas`: node 1 is the master of nodes 2 and 3. `sentinels`: nodes 4 to 6 watch those as `mymaster`.
 * `cluster`: nodes 1 to 3 are masters, and 4 to 6 their replicas, in that order.
 */
export interface Preset {
  kind: 'preset';
  name: 'replicas' | 'sentinels' | 'cluster';
  /** For every node that holds data, after the preset's own. */
  directives?: Directive[];
  /** For every Sentinel, such as `['sentinel', 'down-after-milliseconds mymaster 1000']`. */
  sentinelDirectives?: Directive[];
  /** Of the master, outside a cluster. 2 by default. */
  replicas?: number;
  quorum?: number;
}

/** An application that sends `SET w:1 1`, `SET w:2 2`… over the network. There is one at most. */
export interface Writing {
  kind: 'start-writer';
  everyMs: number;
  /** Where it connects first. */
  node: NodeNumber;
  routing: Routing;
}

export type NetworkMove =
  | Preset
  /** Starts a node from these directives, or one that joins the others in this role. */
  | { kind: 'add'; directives?: Directive[]; role?: 'replica' | 'sentinel' | 'cluster'; beside?: NodeNumber }
  /** In a power cut, `tear` is the share of the oldest unsynced write that the disk keeps all the same. */
  | { kind: Fault; node: NodeNumber; tear?: number }
  /** Kills the process first, if it is running. `directives` replace those that it had. */
  | { kind: 'restart'; node: NodeNumber; directives?: Directive[] }
  /** Stops the node cleanly and starts it from this redis.conf. What it prints goes to the console `client`. */
  | { kind: 'restart-from'; node: NodeNumber; file: string; client?: number }
  /** Cuts these nodes off from the rest, but not from each other. A console is on its node's machine. */
  | { kind: 'partition'; nodes: NodeNumber[]; withWriter?: boolean }
  /** Ends the partition for these nodes, or for everyone. */
  | { kind: 'heal'; nodes?: NodeNumber[] }
  /** Makes the node's disk slow or full, or well again. */
  | { kind: 'set-disk'; node: NodeNumber; fsyncMs?: number; isFull?: boolean }
  /** Deletes the last command from the node's AOF. Nothing happens while its process runs. */
  | { kind: 'drop-last-command'; node: NodeNumber }
  /** Each way. */
  | { kind: 'delay'; node: NodeNumber; ms: number }
  /** Connects a console to a node. It keeps its routing unless another is given. */
  | { kind: 'attach'; client: number; node: NodeNumber; routing?: Routing }
  /** Keeps the views on one node. With null they follow the console that was used last. */
  | { kind: 'show'; node: NodeNumber | null }
  | Writing
  | { kind: 'stop-writer' }
  /** Lets time pass until a milestone that is not minor, or one of this kind, but for a minute at most. */
  | { kind: 'next-event'; until?: string };

export interface NetworkAction {
  kind: 'network';
  move: NetworkMove;
}
