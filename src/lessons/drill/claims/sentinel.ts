import { advance } from '../../kit';
import { addNode, attach, conf, kill, partition, preset } from '../../network-kit';
import type { Claim } from './claim';

const WATCHED = [preset('sentinels'), attach(1, 4)];

export const SENTINEL_CLAIMS: Claim[] = [
  {
    id: 'three-sentinels',
    lesson: 'sentinel',
    verdict: 'misleading',
    says: {
      en: 'Sentinel is a part of Redis Cluster, and needs at least three instances.',
      zh: '哨兵是 Redis 集群的一个组件，至少需要三个实例。',
    },
    truth: {
      en: 'Redis Cluster has no Sentinels. One Sentinel can fail over by itself; three is the fewest that survives losing one.',
      zh: 'Redis Cluster 不用哨兵。一个哨兵也能完成故障转移，三个只是能容忍挂掉一个的最小数量。',
    },
    proof: {
      script: [
        preset('replicas', { replicas: 1 }),
        addNode('sentinel monitor mymaster 10.0.0.1 6379 1'),
        attach(1, 3),
        advance(1000),
        kill(1),
        advance(35_000),
        'SENTINEL GET-MASTER-ADDR-BY-NAME mymaster',
      ],
      reply: /"10\.0\.0\.2"/,
    },
  },
  {
    id: 'election-decides-down',
    lesson: 'sentinel',
    verdict: 'wrong',
    says: {
      en: 'The Sentinels hold an election to decide whether the master is down.',
      zh: '主节点是不是挂了，要由哨兵选举来决定。',
    },
    truth: {
      en: 'A quorum of opinions decides that. The election follows, and picks who runs the failover. So a master can be `odown` while nobody can be elected.',
      zh: '是否下线只看认同的哨兵够不够 quorum。选举在那之后，选的是谁来执行故障转移。所以可能已经 `odown`，却选不出 Leader。',
    },
    proof: {
      script: [
        preset('sentinels', { quorum: 1 }),
        attach(1, 4),
        kill(5),
        kill(6),
        kill(1),
        advance(20_000),
        'INFO sentinel',
      ],
      reply: /status=odown,address=10\.0\.0\.1:/,
    },
  },
  {
    id: 'down-after-spelling',
    lesson: 'sentinel',
    verdict: 'wrong',
    says: {
      en: 'The time after which a Sentinel suspects a node is set by `down-after-miliseconds`.',
      zh: '哨兵判定主观下线的时间由 `down-after-miliseconds` 配置。',
    },
    truth: {
      en: 'It is `down-after-milliseconds`. With the misspelling in its file, a Sentinel does not start.',
      zh: '正确拼写是 `down-after-milliseconds`。配置文件里拼错了，哨兵根本启动不了。',
    },
    proof: {
      script: [...WATCHED, 'SENTINEL SET mymaster down-after-miliseconds 5000'],
      reply: /Unknown option/,
    },
  },
  {
    id: 'sentinel-is-no-proxy',
    lesson: 'sentinel',
    verdict: 'true',
    says: {
      en: "A client's reads and writes never pass through a Sentinel.",
      zh: '客户端的读写请求从不经过哨兵。',
    },
    truth: {
      en: 'A Sentinel only gives out the address of the master. It does not even have `GET`.',
      zh: '哨兵只负责告知主节点的地址，它连 `GET` 命令都没有。',
    },
    proof: { script: [...WATCHED, 'GET a'], reply: /unknown command/ },
  },
  {
    id: 'any-replica-takes-over',
    lesson: 'split-brain',
    verdict: 'misleading',
    says: {
      en: 'A master and its replicas hold the same data, so any replica can take over.',
      zh: '主从节点的数据完全一致，任何一个从节点都能顶上。',
    },
    truth: {
      en: 'Replication is asynchronous, so a failover can lose acknowledged writes. Sentinel drops unfit replicas, and ranks the rest by priority, offset and run id.',
      zh: '复制是异步的，故障转移可能丢掉已确认的写入。哨兵先筛掉不合格的从节点，再按优先级、复制偏移量、run id 排序。',
    },
    proof: {
      script: [
        preset('sentinels'),
        'SET order paid',
        kill(1),
        advance(10_000),
        attach(1, 1, 'sentinel'),
        'GET order',
      ],
      reply: '(nil)',
    },
  },
  {
    id: 'min-replicas-ends-loss',
    lesson: 'split-brain',
    verdict: 'wrong',
    says: {
      en: 'With `min-replicas-to-write 1`, a split brain loses no acknowledged write.',
      zh: '配置了 `min-replicas-to-write 1`，脑裂就不会丢失已确认的写入。',
    },
    truth: {
      en: 'The cut-off master goes on taking writes for about `min-replicas-max-lag` seconds, and those are lost. The loss is bounded, not prevented.',
      zh: '被隔离的主节点还会继续接收大约 `min-replicas-max-lag` 秒的写入，这部分照样会丢。它只是给损失设了上限。',
    },
    proof: {
      script: [
        preset('sentinels', { directives: conf('min-replicas-to-write 1') }),
        partition([1]),
        advance(8000),
        'SET order paid',
      ],
      reply: 'OK',
    },
  },
];
