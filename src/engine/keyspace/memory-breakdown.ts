import { POINTER_BYTES } from '../base/memory';
import { ENTRY_BYTES } from '../structures/dict-table';
import { OBJECT_BYTES } from '../values/value';
import type { Keyspace } from './keyspace';
import { STARTUP_BYTES } from './memory-ledger';

export interface MemoryBreakdown {
  /** For each database that has keys: what its two hash tables cost. */
  readonly tables: { db: number; keysBytes: number; expiresBytes: number }[];
  readonly keyCount: number;
  /** The start-up memory, the tables and the replication stream. */
  readonly overheadBytes: number;
  /** All the rest. */
  readonly datasetBytes: number;
  /** All that was allocated after start-up. */
  readonly netBytes: number;
}

/** How INFO and MEMORY STATS divide the used memory (`getMemoryOverheadData`). */
export function breakDownMemory({ databases, memory }: Keyspace): MemoryBreakdown {
  const inUse = databases.filter((db) => db.keys.size > 0);
  const tables = inUse.map(({ id, keys, expires }) => ({
    db: id,
    keysBytes: keys.size * (ENTRY_BYTES + OBJECT_BYTES) + keys.bucketCount * POINTER_BYTES,
    expiresBytes: expires.size * ENTRY_BYTES + expires.bucketCount * POINTER_BYTES,
  }));
  const overheadBytes = tables.reduce(
    (sum, table) => sum + table.keysBytes + table.expiresBytes,
    STARTUP_BYTES + memory.bufferBytes,
  );
  return {
    tables,
    keyCount: inUse.reduce((sum, db) => sum + db.keys.size, 0),
    overheadBytes,
    datasetBytes: memory.bytes - overheadBytes,
    netBytes: memory.bytes - STARTUP_BYTES,
  };
}
