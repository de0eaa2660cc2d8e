import { fail } from '../../base/errors';
import { cannot } from '../unavailable';
import type { DebugSubcommand, DebugSubcommands } from './subcommand';

const NAMES_BY_REASON = {
  'crash or restart on purpose': [
    'segfault',
    'panic',
    'oom',
    'assert',
    'restart',
    'crash-and-recover',
    'leak',
  ],
  'put off writing the append-only file': ['aof-flush-sleep'],
  'reach into jemalloc': ['mallctl', 'mallctl-str'],
  'tune client buffers': ['replybuffer', 'client-eviction'],
  'write a configuration file': ['config-rewrite-force-all'],
  'run C code': ['stringmatch-test'],
  'tamper with its links to other nodes': ['replicate', 'drop-cluster-packet-filter'],
};

function refusal(error: string): DebugSubcommand {
  return { takes: [0, Infinity], run: () => fail(error) };
}

/** Subcommands that real Redis has, and that make no sense without its process. */
export const REFUSED_SUBCOMMANDS: DebugSubcommands = {
  ...Object.fromEntries(
    Object.entries(NAMES_BY_REASON).flatMap(([what, names]) =>
      names.map((name) => [name, refusal(cannot(what))]),
    ),
  ),
  clusterlink: {
    takes: [0, Infinity],
    run: ({ server }) =>
      fail(
        server.cluster === null
          ? 'ERR Debug option only available for cluster mode enabled setup!'
          : cannot('tamper with its links to other nodes'),
      ),
  },
};
