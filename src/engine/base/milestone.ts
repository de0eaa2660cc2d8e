/** A turn in a node's life that an onlooker would not want to miss, such as a full sync or a won election. */
export interface Milestone {
  source: 'process' | 'persistence' | 'replication' | 'sentinel' | 'cluster';
  /** Unique within its source. A Sentinel uses the names of its events, such as `+sdown`. */
  kind: string;
  /** Another node is named by its `ip:port`. */
  details: Record<string, string | number>;
}
