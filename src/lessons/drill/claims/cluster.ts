import { advance } from '../../kit';
import { attach, kill, nextEvent, preset } from '../../network-kit';
import type { Claim } from './claim';

const CLUSTER = preset('cluster');

export const CLUSTER_CLAIMS: Claim[] = [
  {
    id: 'cross-node',
    lesson: 'cluster-slots',
    verdict: 'misleading',
    says: {
      en: 'Multi-key commands fail in a cluster because the keys land on different nodes.',
      zh: '集群里批量命令报错，是因为键落在了不同的节点上。',
    },
    truth: {
      en: 'The test is the slot. Keys of two slots get `CROSSSLOT` even on one node, and keys with one hash tag work.',
      zh: '判断依据是槽。两个槽在同一个节点上也会报 `CROSSSLOT`，hash tag 相同的键则没问题。',
    },
    proof: { script: [CLUSTER, 'SET user:1 a', 'SET user:2 b', 'MGET user:1 user:2'], reply: /CROSSSLOT/ },
  },
  {
    id: 'one-keyspace',
    lesson: 'cluster-slots',
    verdict: 'misleading',
    says: {
      en: 'A cluster has one keyspace, which covers all its nodes.',
      zh: '集群只有一个键空间，覆盖所有节点。',
    },
    truth: {
      en: 'Each node has its own dict, for its own slots. `DBSIZE`, `KEYS` and `SCAN` see only that.',
      zh: '每个节点有自己的字典，只存自己的槽。`DBSIZE`、`KEYS`、`SCAN` 都只看得到本节点。',
    },
    proof: { script: [CLUSTER, 'SET user:1 a', 'SET user:3 b', 'DBSIZE'], reply: '(integer) 1' },
  },
  {
    id: 'forwards',
    lesson: 'cluster-slots',
    verdict: 'wrong',
    says: {
      en: 'A cluster node forwards a request to the node that has the key.',
      zh: '集群节点会把请求转发给键所在的节点。',
    },
    truth: {
      en: 'It answers `MOVED` with the address. The client goes there itself.',
      zh: '它只返回带地址的 `MOVED`，客户端得自己去。',
    },
    proof: { script: [CLUSTER, attach(1, 1, 'direct'), 'GET user:4'], reply: /MOVED 15039 10.0.0.3/ },
  },
  {
    id: 'full-coverage',
    lesson: 'cluster-resharding',
    verdict: 'true',
    says: {
      en: 'By default, one failed master stops the healthy masters from serving keys too, until it is replaced.',
      zh: '默认配置下，一个主节点下线后，在它被替换之前，健康的主节点也不再处理键。',
    },
    truth: {
      en: '`cluster-require-full-coverage` is on, so every node answers `CLUSTERDOWN`.',
      zh: '`cluster-require-full-coverage` 默认开启，所有节点都会返回 `CLUSTERDOWN`。',
    },
    proof: {
      script: [CLUSTER, attach(1, 2), kill(1), nextEvent('marks-failed'), advance(10), 'GET user:1'],
      reply: /CLUSTERDOWN/,
    },
  },
  {
    id: 'replica-suffices',
    lesson: 'cluster-resharding',
    verdict: 'wrong',
    says: {
      en: 'A cluster recovers by itself as long as every dead master has a living replica.',
      zh: '只要每个挂掉的主节点都还有活着的从节点，集群就能自动恢复。',
    },
    truth: {
      en: 'It also takes a majority of the masters to vote. If two of three die together, nobody is promoted.',
      zh: '还需要过半的主节点来投票。三个主节点同时挂两个，就选不出新主。',
    },
    proof: {
      script: [CLUSTER, attach(1, 3), kill(1), kill(2), advance(30_000), 'GET user:4'],
      reply: /CLUSTERDOWN/,
    },
  },
  {
    id: 'database-zero',
    lesson: 'choosing-topology',
    verdict: 'true',
    says: { en: 'A cluster has only database 0.', zh: '集群只有 0 号库。' },
    truth: {
      en: '`SELECT` of any other is refused, as are `MOVE` and `SWAPDB`.',
      zh: '`SELECT` 其他库会被拒绝，`MOVE` 和 `SWAPDB` 也不能用。',
    },
    proof: { script: [CLUSTER, 'SELECT 1'], reply: /not allowed in cluster mode/ },
  },
];
