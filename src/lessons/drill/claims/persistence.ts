import { advance } from '../../kit';
import { cutPower, kill, restart } from '../../network-kit';
import type { Claim } from './claim';

const WITH_AOF = restart(1, 'appendonly yes');

export const PERSISTENCE_CLAIMS: Claim[] = [
  {
    id: 'persistence-threads',
    lesson: 'rdb',
    verdict: 'wrong',
    says: {
      en: '`BGSAVE` writes its snapshot on an extra thread.',
      zh: '`BGSAVE` 是在一个额外的线程里写快照的。',
    },
    truth: {
      en: 'It forks a process, whose memory stays as it was at that instant. A thread would see the data change.',
      zh: '它 fork 的是一个进程，子进程的内存定格在那一瞬间。换成线程，看到的数据会不断变化。',
    },
  },
  {
    id: 'dump-db',
    lesson: 'rdb',
    verdict: 'wrong',
    says: { en: 'The snapshot file is called `dump.db`.', zh: '快照文件叫 `dump.db`。' },
    truth: { en: 'It is `dump.rdb`.', zh: '它叫 `dump.rdb`。' },
    proof: { script: ['CONFIG GET dbfilename'], reply: /"dump\.rdb"/ },
  },
  {
    id: 'fork-doubles-memory',
    lesson: 'rdb',
    verdict: 'wrong',
    says: {
      en: 'The fork for a snapshot clones the data, so memory roughly doubles.',
      zh: '做快照时 fork 会把数据克隆一份，所以内存大致翻倍。',
    },
    truth: {
      en: 'Parent and child share every page, and only those written to during the save are copied. Doubling is the worst case.',
      zh: '父子进程共享所有内存页，只有保存期间被写到的页才会复制。翻倍是最坏情况。',
    },
  },
  {
    id: 'no-io-in-parent',
    lesson: 'rdb',
    verdict: 'misleading',
    says: {
      en: 'During a snapshot, the main process does no I/O.',
      zh: '做快照期间，主进程不进行任何 I/O。',
    },
    truth: {
      en: 'It leaves the RDB file to the child, but still stops for the fork, serves sockets and writes the AOF. `SAVE` even writes the file itself.',
      zh: 'RDB 文件确实交给了子进程，但主进程仍会因 fork 停顿，仍要读写 socket、写 AOF。`SAVE` 更是由它亲自写文件。',
    },
  },
  {
    id: 'fixed-period',
    lesson: 'rdb',
    verdict: 'misleading',
    says: { en: 'Redis takes snapshots on a fixed period.', zh: 'Redis 按固定周期生成快照。' },
    truth: {
      en: 'A save point needs both enough time and enough changes. Data that has not changed is not saved again.',
      zh: '保存规则要求时间和修改次数同时满足。数据没变就不会再保存。',
    },
  },
  {
    id: 'snapshot-at-fork',
    lesson: 'rdb',
    verdict: 'true',
    says: {
      en: 'A write made while `BGSAVE` is running is not in the snapshot.',
      zh: '`BGSAVE` 期间的写入不会出现在快照里。',
    },
    truth: { en: 'The child sees memory as it was at the fork.', zh: '子进程看到的是 fork 那一刻的内存。' },
    proof: {
      script: ['SET k old', 'BGSAVE', 'SET k new', advance(500), kill(1), restart(1), 'GET k'],
      reply: '"old"',
    },
  },
  {
    id: 'logged-as-executed',
    lesson: 'aof',
    verdict: 'misleading',
    says: {
      en: 'The AOF records every write command as it was executed.',
      zh: 'AOF 会原样记录每一条写命令。',
    },
    truth: {
      en: 'One that changes nothing is left out, and some are rewritten: `EX` becomes `PXAT`, and `SPOP` becomes `SREM`.',
      zh: '没改动数据的命令不记录，有些命令还会被改写：`EX` 变成 `PXAT`，`SPOP` 变成 `SREM`。',
    },
  },
  {
    id: 'aof-loses-nothing',
    lesson: 'aof',
    verdict: 'wrong',
    says: { en: 'With the AOF on, no data is lost.', zh: '开了 AOF 就不会丢数据。' },
    truth: {
      en: 'The default, `everysec`, loses about a second in a power cut, and more on a slow disk.',
      zh: '默认的 `everysec` 断电时会丢一秒左右，磁盘慢的话更多。',
    },
    proof: { script: [WITH_AOF, 'SET k v', cutPower(1), restart(1), 'GET k'], reply: '(nil)' },
  },
  {
    id: 'kill-spares-page-cache',
    lesson: 'aof',
    verdict: 'true',
    says: {
      en: 'Even with `appendfsync no`, killing the process loses no acknowledged write.',
      zh: '即使是 `appendfsync no`，杀掉进程也不会丢失已确认的写入。',
    },
    truth: {
      en: 'Redis writes to the page cache before it replies, and that outlives the process. Only a crash of the machine loses it.',
      zh: 'Redis 先写入页缓存再回复，而页缓存不随进程消失，只有整台机器宕机才会丢。',
    },
    proof: {
      script: [restart(1, 'appendonly yes', 'appendfsync no'), 'SET k v', kill(1), restart(1), 'GET k'],
      reply: '"v"',
    },
  },
  {
    id: 'sync-on-reads',
    lesson: 'aof',
    verdict: 'wrong',
    says: {
      en: 'With `appendfsync always`, every read and write waits for its own fsync.',
      zh: '`appendfsync always` 下，每次读写都要各自等一次 fsync。',
    },
    truth: {
      en: 'Reads are never logged, and all the writes of one turn of the event loop share one fsync.',
      zh: '读命令从不记录，而事件循环同一轮里的所有写入合用一次 fsync。',
    },
  },
  {
    id: 'rewrite-buffer',
    lesson: 'aof-rewrite',
    verdict: 'outdated',
    heldUntil: '6.2',
    says: {
      en: 'Writes during an AOF rewrite are kept in a buffer, and appended to the new file at the end.',
      zh: 'AOF 重写期间的写入会先存进重写缓冲区，最后追加到新文件末尾。',
    },
    truth: {
      en: 'From 7.0 the parent logs them to a new increment, the child writes a base, and a manifest joins the two.',
      zh: '7.0 起，父进程把它们写进新的增量文件，子进程写基础文件，再由清单把两者关联起来。',
    },
  },
  {
    id: 'aof-is-text',
    lesson: 'aof-rewrite',
    verdict: 'outdated',
    heldUntil: '4.0',
    says: {
      en: 'By default, a rewrite produces an AOF of readable commands.',
      zh: '默认情况下，重写生成的 AOF 是可读的命令。',
    },
    truth: {
      en: 'Since 5.0 the rewritten part is a binary RDB by default. Only what is logged after it is text.',
      zh: '5.0 起，重写出来的部分默认是二进制的 RDB，只有之后追加的内容才是文本。',
    },
    proof: { script: ['CONFIG GET aof-use-rdb-preamble'], reply: /"yes"/ },
  },
  {
    id: 'rewrite-reads-memory',
    lesson: 'aof-rewrite',
    verdict: 'true',
    says: { en: 'A rewrite never reads the old AOF.', zh: '重写不会读取旧的 AOF 文件。' },
    truth: {
      en: 'The child writes out the data in memory, so it works even while the AOF is off.',
      zh: '子进程写出的是内存里的数据，所以 AOF 没开启时也能执行。',
    },
    proof: { script: ['SET k v', 'BGREWRITEAOF', advance(500), WITH_AOF, 'GET k'], reply: '"v"' },
  },
  {
    id: 'hybrid-is-both',
    lesson: 'aof-rewrite',
    verdict: 'misleading',
    says: {
      en: 'Hybrid persistence means running RDB and AOF together.',
      zh: '混合持久化就是同时开启 RDB 和 AOF。',
    },
    truth: {
      en: 'It means an AOF whose base is in RDB format. Save points and `dump.rdb` play no part in it.',
      zh: '它指的是 AOF 的基础部分采用 RDB 格式，与保存规则和 `dump.rdb` 无关。',
    },
  },
  {
    id: 'aof-preferred',
    lesson: 'choosing-persistence',
    verdict: 'misleading',
    says: {
      en: 'With both enabled, Redis prefers the AOF at start-up.',
      zh: '两种持久化都开启时，Redis 启动会优先使用 AOF。',
    },
    truth: {
      en: 'It loads only the AOF. If there is none, it ignores `dump.rdb` and starts empty.',
      zh: '它只加载 AOF。没有 AOF 文件时也不会去读 `dump.rdb`，而是空着启动。',
    },
    proof: { script: ['SET k v', 'SAVE', WITH_AOF, 'DBSIZE'], reply: '(integer) 0' },
  },
];
