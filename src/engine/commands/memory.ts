import { SYNTAX_ERROR } from '../base/errors';
import { breakDownMemory } from '../keyspace/memory-breakdown';
import { STARTUP_BYTES } from '../keyspace/memory-ledger';
import { DEFAULT_MEMORY_SAMPLES, memoryUsageOf } from '../keyspace/memory-usage';
import { double, mapReply, OK, type Reply, verbatim } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { integerArgument, OptionReader } from './arguments';
import { catalogHelp } from './help';
import { humanBytes } from './info/fields';

/** The limits at which Redis's own doctor speaks up. */
const LEAST_BYTES_TO_JUDGE = 5 * 2 ** 20;
const SUSPICIOUS_PEAK_RATIO = 1.5;

/** It goes straight to the dict, so it still finds a dead key that has not been deleted. */
function memoryUsage({ argv, db }: Call): Reply {
  let samples = DEFAULT_MEMORY_SAMPLES;
  const reader = new OptionReader(argv, 3);
  while (reader.remaining > 0) {
    if (reader.keyword() !== 'samples') throw SYNTAX_ERROR;
    samples = integerArgument(reader.value());
    if (samples < 0) throw SYNTAX_ERROR;
  }
  const entry = db.keys.find(argv[2]);
  if (entry === null) return null;
  return memoryUsageOf(entry, samples === 0 ? Infinity : samples);
}

function namedFigures(figures: Record<string, Reply>): Reply {
  return mapReply(Object.entries(figures).flat());
}

/** Redis computes these in single precision, which shows in the digits. */
function percentage(part: number, whole: number): Reply {
  return double(Math.fround(Math.fround(part * 100) / whole));
}

/** It leaves out what is not modelled: client buffers, Lua's caches and the allocator's own figures. */
function stats({ keyspace }: Call): Reply {
  const { bytes, peakBytes } = keyspace.memory;
  const { tables, keyCount, overheadBytes, datasetBytes, netBytes } = breakDownMemory(keyspace);
  const databases = tables.map(({ db, keysBytes, expiresBytes }) => [
    `db.${db}`,
    namedFigures({
      'overhead.hashtable.main': keysBytes,
      'overhead.hashtable.expires': expiresBytes,
      'overhead.hashtable.slot-to-keys': 0,
    }),
  ]);
  return namedFigures({
    'peak.allocated': peakBytes,
    'total.allocated': bytes,
    'startup.allocated': STARTUP_BYTES,
    'replication.backlog': 0,
    'clients.slaves': 0,
    'cluster.links': 0,
    'aof.buffer': 0,
    ...Object.fromEntries(databases),
    'overhead.total': overheadBytes,
    'keys.count': keyCount,
    'keys.bytes-per-key': keyCount === 0 ? 0 : Math.floor(netBytes / keyCount),
    'dataset.bytes': datasetBytes,
    'dataset.percentage': percentage(datasetBytes, netBytes),
    'peak.percentage': percentage(bytes, peakBytes),
  });
}

function diagnose({ keyspace: { memory } }: Call): string {
  if (memory.bytes < LEAST_BYTES_TO_JUDGE) return 'Less than 5 MB is in use, which is too little to judge.\n';
  const finding =
    memory.peakBytes > memory.bytes * SUSPICIOUS_PEAK_RATIO
      ? `The peak was ${humanBytes(memory.peakBytes)}, and ${humanBytes(memory.bytes)} is in use now. ` +
        'After such a peak a real allocator keeps much of the memory, which shows as fragmentation.'
      : 'The memory in use is near its peak, and nothing looks wrong.';
  return `${finding}\nRehash does not model fragmentation or client buffers, so it has not checked those.\n`;
}

export const MEMORY_HANDLERS: Handlers = {
  'memory|usage': memoryUsage,
  'memory|stats': stats,
  'memory|doctor': (call) => verbatim(diagnose(call)),
  // These two are the answers of a Redis that is built without jemalloc.
  'memory|malloc-stats': () => 'Stats not supported for the current allocator',
  'memory|purge': () => OK,
  'memory|help': catalogHelp,
};
