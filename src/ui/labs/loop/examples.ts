import type { Settings } from '../../../engine/labs/loop/settings';
import type { Localized } from '../../i18n';

export interface Example {
  title: Localized;
  /** They are made in this order, and the last is drawn. */
  runs: Partial<Settings>[];
}

function varying(shared: Partial<Settings>, ...variants: Partial<Settings>[]): Partial<Settings>[] {
  return variants.map((variant) => ({ ...shared, ...variant }));
}

export const EXAMPLES: Example[] = [
  {
    title: { en: 'One request, step by step', zh: '一步步看一个请求' },
    runs: [{ clients: 1, connections: 'fresh', roundTripMs: 0.02, durationMs: 2 }],
  },
  {
    title: { en: 'SCAN, then KEYS', zh: 'SCAN 对比 KEYS' },
    runs: varying(
      { keys: 100_000, durationMs: 50 },
      { guestCommands: 'SCAN 0 MATCH key:7777* COUNT 1000' },
      { guestCommands: 'KEYS key:7777*' },
    ),
  },
  {
    title: { en: 'DEL, then UNLINK', zh: 'DEL 对比 UNLINK' },
    runs: varying(
      { bigMembers: 100_000, durationMs: 30 },
      { guestCommands: 'DEL big' },
      { guestCommands: 'UNLINK big' },
    ),
  },
  {
    title: { en: 'Pipelining', zh: 'Pipeline' },
    runs: varying({ clients: 1 }, {}, { pipeline: 10 }, { pipeline: 100 }),
  },
  {
    title: { en: 'I/O threads', zh: 'I/O 多线程' },
    runs: varying(
      { clients: 100, roundTripMs: 0.1, valueBytes: 4096, durationMs: 10 },
      {},
      { ioThreads: 4 },
      { ioThreads: 4, ioThreadsDoReads: 'yes' },
    ),
  },
  {
    title: { en: 'SAVE, then BGSAVE', zh: 'SAVE 对比 BGSAVE' },
    runs: varying({ keys: 20_000, durationMs: 40 }, { guestCommands: 'SAVE' }, { guestCommands: 'BGSAVE' }),
  },
  {
    title: { en: 'Who waits for fsync?', zh: '谁在等 fsync？' },
    runs: varying({ request: 'SET key:{n} {value}' }, { appendfsync: 'always' }, { appendfsync: 'everysec' }),
  },
  {
    title: { en: 'Client timeouts', zh: '客户端超时' },
    runs: [{ keys: 200_000, guestCommands: 'KEYS key:7777*', clientTimeoutMs: 5, durationMs: 30 }],
  },
  {
    title: { en: 'epoll, then poll', zh: 'epoll 对比 poll' },
    runs: varying({ idleConnections: 5000 }, {}, { waitsWith: 'poll' }),
  },
  {
    title: { en: 'A blocking server', zh: '阻塞式服务器' },
    runs: varying({ connections: 'fresh', guest: 'silent' }, {}, { waitsWith: 'blocking' }),
  },
];
