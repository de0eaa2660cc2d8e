import { masterWith } from '../../high-availability/replicas';
import { advance } from '../../kit';
import { attach, heal, kill, partition, restart } from '../../network-kit';
import type { Claim } from './claim';

export const REPLICATION_CLAIMS: Claim[] = [
  {
    id: 'master-without-persistence',
    lesson: 'replication',
    verdict: 'misleading',
    says: {
      en: 'A master can skip persistence, since its replica has a copy.',
      zh: '从节点上有副本，所以主节点可以不开持久化。',
    },
    truth: {
      en: 'If it is restarted before a failover, it comes back empty, and the full sync wipes the replica too.',
      zh: '如果它在故障转移之前被拉起，回来时就是空库，全量同步会把从节点也清空。',
    },
    proof: {
      script: [
        'CONFIG SET save ""',
        'SET a 1',
        ...masterWith(1),
        kill(1),
        restart(1),
        advance(7000),
        '2> DBSIZE',
      ],
      reply: '(integer) 0',
    },
  },
  {
    id: 'every-reconnect-full',
    lesson: 'replication',
    verdict: 'outdated',
    heldUntil: '2.6',
    says: {
      en: 'Every time a replica reconnects, it gets a full sync.',
      zh: '从节点每次重连都会触发全量同步。',
    },
    truth: {
      en: 'Since 2.8 it sends `PSYNC`, and gets only what it missed if that is still in the backlog.',
      zh: '2.8 起它发送 `PSYNC`，只要缺的部分还在积压缓冲区里，就只补发这一部分。',
    },
    proof: {
      script: [...masterWith(1), 'CLIENT KILL TYPE replica', 'SET a 1', advance(1000), 'INFO stats'],
      reply: /sync_full:1\\r\\nsync_partial_ok:1/,
    },
  },
  {
    id: 'sync-through-file',
    lesson: 'replication',
    verdict: 'outdated',
    heldUntil: '6.2',
    says: {
      en: 'For a full sync, the master by default saves an RDB file and then sends it.',
      zh: '全量同步时，主节点默认先把 RDB 存成文件，再发给从节点。',
    },
    truth: {
      en: 'From 7.0 `repl-diskless-sync` is on, and the child writes straight to the sockets.',
      zh: '7.0 起 `repl-diskless-sync` 默认开启，子进程直接写到 socket。',
    },
    proof: { script: ['CONFIG GET repl-diskless-sync'], reply: /"yes"/ },
  },
  {
    id: 'resume-after-failover',
    lesson: 'replication',
    verdict: 'true',
    says: {
      en: 'After a failover, the other replicas can follow the new master without a full sync.',
      zh: '故障转移之后，其他从节点不用全量同步就能跟上新的主节点。',
    },
    truth: {
      en: 'Since 4.0 a promoted replica remembers the old replication ID, and has a backlog of its own.',
      zh: '4.0 起，被提升的从节点会记住旧的复制 ID，而且它自己也有积压缓冲区。',
    },
    proof: {
      script: [
        ...masterWith(2),
        kill(1),
        '2> REPLICAOF NO ONE',
        '3> REPLICAOF 10.0.0.2 6379',
        advance(1000),
        '2> INFO stats',
      ],
      reply: /sync_full:0\\r\\nsync_partial_ok:1/,
    },
  },
  {
    id: 'min-replicas-waits',
    lesson: 'replica-lag',
    verdict: 'wrong',
    says: {
      en: 'With `min-replicas-to-write 1`, a write is acknowledged only once a replica has it.',
      zh: '设置 `min-replicas-to-write 1` 后，写入要等一个从节点收到才会返回成功。',
    },
    truth: {
      en: 'It only refuses writes when too few replicas have answered lately. An accepted write is still asynchronous.',
      zh: '它只是在最近有回应的从节点太少时拒绝写入，被接受的写入仍是异步复制。',
    },
    proof: {
      script: [
        ...masterWith(1),
        'CONFIG SET min-replicas-to-write 1',
        partition([2]),
        advance(3000),
        'SET a 1',
      ],
      reply: 'OK',
    },
  },
  {
    id: 'wait-stops-all',
    lesson: 'replica-lag',
    verdict: 'wrong',
    says: {
      en: 'If a client is in `WAIT 2 0` and one of two replicas dies, the master stops serving.',
      zh: '客户端在执行 `WAIT 2 0` 时，两个从节点挂了一个，主节点就无法服务了。',
    },
    truth: {
      en: 'Only that client blocks. The others carry on, and can already read its write.',
      zh: '阻塞的只有这个客户端。其他客户端照常工作，而且已经能读到它的写入。',
    },
    proof: {
      script: [...masterWith(2), kill(3), attach(3, 1), 'SET a 1', 'WAIT 2 0', advance(5000), '3> INCR a'],
      reply: '(integer) 2',
    },
  },
  {
    id: 'sort-on-replica',
    lesson: 'replica-lag',
    verdict: 'misleading',
    says: {
      en: 'Heavy work, such as sorting, can simply be moved to a replica.',
      zh: '排序这类耗资源的操作，直接放到从节点上做就行。',
    },
    truth: {
      en: 'A default replica refuses `SORT`, which could store its result. `SORT_RO` (7.0) works, but the replica lags while it runs.',
      zh: '`SORT` 有可能写入结果，默认配置的从节点会拒绝。`SORT_RO`（7.0）可以用，但执行期间从节点会落后。',
    },
    proof: { script: ['RPUSH scores 3 1 2', ...masterWith(1), '2> SORT scores'], reply: /READONLY/ },
  },
  {
    id: 'wait-never-undoes',
    lesson: 'replica-lag',
    verdict: 'true',
    says: {
      en: 'A write for which `WAIT` timed out can still reach the replica.',
      zh: '`WAIT` 超时的那条写入，之后仍可能到达从节点。',
    },
    truth: {
      en: '`WAIT` only reports. The write stays on the master and in its stream.',
      zh: '`WAIT` 只负责报告，写入依然留在主节点和复制流里。',
    },
    proof: {
      script: [
        ...masterWith(1),
        partition([2]),
        'SET a 1',
        'WAIT 1 100',
        advance(200),
        heal(),
        advance(1000),
        '2> GET a',
      ],
      reply: '"1"',
    },
  },
];
