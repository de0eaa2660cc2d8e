import type { LessonId } from '../study-paths';
import type { Bilingual } from './wording';

interface FurtherQuestion {
  /** Reviews are stored under it. */
  id: string;
  lesson: LessonId;
  question: Bilingual;
  answer: Bilingual;
}

/** What interviewers also ask on a lesson's topic, beside the questions that the lesson itself answers. */
export const FURTHER_QUESTIONS: FurtherQuestion[] = [
  {
    id: 'which-types',
    lesson: 'use-cases',
    question: {
      en: 'Which data types does Redis have, and what is each good for?',
      zh: 'Redis 有哪些数据类型？各适合什么场景？',
    },
    answer: {
      en: 'Strings for cached values and counters, hashes for objects, lists for feeds and simple queues, sets for uniqueness, sorted sets for rankings, and since 5.0 streams for messages. Bitmaps and HyperLogLogs are built on strings, and geo on sorted sets. A key is always a string.',
      zh: 'String 做缓存和计数，Hash 存对象，List 做最新列表和简单队列，Set 去重，ZSet 做排行榜，5.0 起还有做消息的 Stream。Bitmap 和 HyperLogLog 基于 String，Geo 基于 ZSet。键始终是字符串。',
    },
  },
  {
    id: 'shared-session',
    lesson: 'hashes',
    question: { en: 'How do several servers share a login session?', zh: '多台服务器怎么共享登录会话？' },
    answer: {
      en: 'Keep each session in a hash under a random token, which the browser sends as a cookie. Any server can read or change one field. Renew the TTL with `EXPIRE` on each request, and `DEL` the key to log out.',
      zh: '每个会话存成一个 Hash，键里带随机 token，由浏览器通过 Cookie 带上。任何一台服务器都能读写单个字段；每次请求用 `EXPIRE` 续期，退出登录就 `DEL`。',
    },
  },
  {
    id: 'structures-by-type',
    lesson: 'objects-and-sds',
    question: { en: 'Which structures lie under each type?', zh: '每种数据类型的底层结构分别是什么？' },
    answer: {
      en: 'In 7.0 a string is an integer or an SDS; a list is a quicklist; a hash is a listpack or a hash table; a set is an intset or a hash table; a sorted set is a listpack or a skiplist with a hash table; a stream is a radix tree of listpacks. Up to 6.2, say ziplist for the listpacks of lists, hashes and sorted sets.',
      zh: '7.0 里，String 是整数或 SDS，List 是 quicklist，Hash 是 listpack 或哈希表，Set 是 intset 或哈希表，ZSet 是 listpack 或跳表加哈希表，Stream 是基数树加 listpack。6.2 及以前，List、Hash、ZSet 里的 listpack 都是 ziplist。',
    },
  },
  {
    id: 'redis-object',
    lesson: 'objects-and-sds',
    question: { en: 'What is in a redisObject?', zh: 'redisObject 里有什么？' },
    answer: {
      en: 'Sixteen bytes: the type that commands see, the encoding that implements it, 24 bits for LRU or LFU, a reference count and a pointer to the data. Keeping type and encoding apart lets a value change form as it grows.',
      zh: '共 16 字节：对外的类型 type、底层的编码 encoding、24 位的 LRU/LFU 信息、引用计数，以及指向数据的指针 ptr。类型和编码分开，值就能随着变大而更换实现。',
    },
  },
  {
    id: 'slow-after-writes',
    lesson: 'incremental-rehash',
    question: {
      en: 'Lookups are O(1), so why can Redis slow down after a great many writes?',
      zh: '查找是 O(1)，为什么大量写入之后 Redis 有时会变慢？',
    },
    answer: {
      en: 'More keys mean longer chains, until the table doubles. The rehash is spread out, but while it lasts each operation also moves a bucket and may search two tables, and the new array takes memory at once.',
      zh: '键越多冲突链越长，直到触发扩容。rehash 虽然是渐进的，但期间每次操作都要顺带迁移一个桶、可能要查两张表，新数组的内存也是一次性分配的。',
    },
  },
  {
    id: 'keys-in-production',
    lesson: 'keys-vs-scan',
    question: {
      en: 'What happens if you run `KEYS` on a busy server, and what does `SCAN` cost instead?',
      zh: '线上执行 `KEYS` 会怎样？改用 `SCAN` 有什么代价？',
    },
    answer: {
      en: '`KEYS` walks every key on the main thread, so all clients wait. `SCAN` does the same work in short calls. It takes longer in all, is no snapshot, and may repeat keys or return empty pages.',
      zh: '`KEYS` 在主线程上遍历所有键，全部客户端都得等。`SCAN` 把同样的工作拆成多次短调用，代价是总耗时更长、结果不是快照、可能重复，也可能返回空页。',
    },
  },
  {
    id: 'save-memory',
    lesson: 'intset-and-thresholds',
    question: { en: 'How do you make Redis use less memory?', zh: '怎么优化 Redis 的内存占用？' },
    answer: {
      en: 'Group small values into hashes, keep collections under their compact limits, prefer integers and short keys, and give keys a TTL. Set `maxmemory` with a policy. Do not raise the limits far: a listpack is searched in O(N).',
      zh: '把零散的小值合并进 Hash，让集合保持在紧凑编码的阈值内，尽量用整数和短键名，给键设置 TTL，并配好 `maxmemory` 和淘汰策略。阈值别调得太大：listpack 的查找是 O(N)。',
    },
  },
  {
    id: 'why-no-timers',
    lesson: 'lazy-expiry',
    question: { en: 'Why does Redis not give each key a timer?', zh: 'Redis 为什么不给每个键配一个定时器？' },
    answer: {
      en: 'Millions of timers would cost memory, and CPU on the one thread that serves clients. A check on access already hides dead keys, and a sweep with a time budget frees the rest.',
      zh: '几百万个定时器既占内存，又要抢主线程的 CPU。访问时检查已经能保证读不到过期数据，剩下的交给有时间上限的定期删除就够了。',
    },
  },
  {
    id: 'where-deadlines',
    lesson: 'lazy-expiry',
    question: { en: 'Where is the deadline of a key stored?', zh: '键的过期时间存在哪里？' },
    answer: {
      en: 'In a second dict of its database, `expires`. An entry shares the key with the main dict and holds a Unix time in milliseconds, so keys without a TTL pay nothing.',
      zh: '存在所在库的另一个字典 `expires` 里。它和主字典共用键，值是毫秒级的 Unix 时间戳，所以没有 TTL 的键不占额外空间。',
    },
  },
  {
    id: 'same-deadline',
    lesson: 'active-expiry',
    question: {
      en: 'Many keys are to expire at the same moment. What do you watch out for?',
      zh: '大量键要在同一时间过期，需要注意什么？',
    },
    answer: {
      en: 'The sweep then uses its whole budget, 25 ms in every 100, and clients wait. If they are cache entries, all the misses also reach the database together. Add a random part to each TTL.',
      zh: '定期删除会用满时间预算，每 100 ms 占 25 ms，客户端就会卡顿。如果是缓存，未命中的请求还会一起打到数据库。给每个 TTL 加一个随机值。',
    },
  },
  {
    id: 'lazy-free',
    lesson: 'big-keys',
    question: {
      en: 'What is lazy freeing, and which commands use it?',
      zh: '什么是 lazy free？哪些命令会用到？',
    },
    answer: {
      en: 'Since 4.0, Redis can detach a large value and let a background thread free it. `UNLINK`, `FLUSHDB ASYNC` and `FLUSHALL ASYNC` do so, and the `lazyfree-lazy-*` settings extend it to expiry and eviction. It has nothing to do with lazy expiry.',
      zh: '4.0 起，Redis 可以先摘除大的值，再交给后台线程释放。`UNLINK`、`FLUSHDB ASYNC`、`FLUSHALL ASYNC` 都是这样，`lazyfree-lazy-*` 配置还能让过期和淘汰也这么做。它和过期键的惰性删除是两回事。',
    },
  },
  {
    id: 'why-in-memory',
    lesson: 'virtual-memory',
    question: {
      en: 'Why does Redis keep all its data in memory?',
      zh: 'Redis 为什么把所有数据都放在内存里？',
    },
    answer: {
      en: 'Commands run one at a time, so a single wait for the disk would hold up every client. The disk holds only copies for recovery. When the data outgrows memory, you evict or shard.',
      zh: '命令是逐条执行的，一次磁盘等待就会拖住所有客户端。磁盘上只存用于恢复的副本。数据超过内存时，要么淘汰，要么分片。',
    },
  },
  {
    id: 'transaction-stages',
    lesson: 'multi-exec',
    question: {
      en: 'Which commands make up a transaction, and what do you do if one fails in `EXEC`?',
      zh: '事务涉及哪些命令？`EXEC` 时某条命令失败了怎么办？',
    },
    answer: {
      en: '`MULTI` starts queueing, `EXEC` runs the queue and `DISCARD` drops it; `WATCH` beforehand makes it conditional. A command that fails in `EXEC` leaves the others done, so check each reply and compensate yourself.',
      zh: '`MULTI` 开始排队，`EXEC` 执行，`DISCARD` 放弃，事先 `WATCH` 可以加上条件。`EXEC` 中某条命令失败，其他命令照样生效，所以要逐条检查返回值，自己做补偿。',
    },
  },
  {
    id: 'acid',
    lesson: 'multi-exec',
    question: {
      en: 'Which parts of ACID does a Redis transaction give?',
      zh: 'Redis 事务满足 ACID 的哪几条？',
    },
    answer: {
      en: 'Isolation, since nothing interleaves with `EXEC`. Atomicity only in part, since there is no rollback. Consistency as far as types go, with no constraints of your own. Durability only with the AOF and `appendfsync always`.',
      zh: '隔离性满足，`EXEC` 不会被打断。原子性只满足一部分，因为没有回滚。一致性只到类型层面，没有业务约束。持久性要开启 AOF 并设置 `appendfsync always` 才有。',
    },
  },
  {
    id: 'optimistic-or-not',
    lesson: 'watch',
    question: {
      en: 'When is an optimistic lock better than a pessimistic one?',
      zh: '乐观锁和悲观锁分别适合什么场景？',
    },
    answer: {
      en: 'An optimistic lock, like `WATCH`, checks at the end and retries, so it wins when conflicts are rare. A pessimistic one makes others wait, and wastes less when they are common. For a hot key in Redis, a script avoids both.',
      zh: '乐观锁（比如 `WATCH`）提交时才检查，失败就重试，适合冲突少的场景。悲观锁让别人先等，冲突多时更划算。对 Redis 里的热点键，用 Lua 脚本可以两者都不用。',
    },
  },
  {
    id: 'thread-safety',
    lesson: 'watch',
    question: { en: 'Does Redis have thread-safety problems?', zh: 'Redis 有线程安全问题吗？' },
    answer: {
      en: 'Not inside the server, where commands run one at a time. But another client can come between two of yours. Make a read and its write one step, with a single command, a script or `WATCH`.',
      zh: '服务端内部没有，命令是逐条执行的。但你的两条命令之间可能插入别人的命令。先读后写的逻辑要合成一步：用单条命令、Lua 脚本或 `WATCH`。',
    },
  },
  {
    id: 'delayed-jobs',
    lesson: 'queues',
    question: { en: 'How do you build a delay queue?', zh: '怎么用 Redis 实现延时队列？' },
    answer: {
      en: 'Add each job to a sorted set under a unique id, scored by when it is due. Workers poll for scores up to now. Only the worker whose `ZREM` returns 1 runs the job, or a script reads and removes it in one step.',
      zh: '任务以唯一 ID 放进 ZSet，分值是到期时间。消费者轮询分值不大于当前时间的任务，`ZREM` 返回 1 的那个才执行；也可以用脚本一步完成读取和删除。',
    },
  },
  {
    id: 'save-or-bgsave',
    lesson: 'rdb',
    question: { en: 'How do `SAVE` and `BGSAVE` differ?', zh: '`SAVE` 和 `BGSAVE` 有什么区别？' },
    answer: {
      en: 'Both write the same file. `SAVE` does it on the main thread, so every client waits until it is on the disk. `BGSAVE` stops the main thread only for the fork, and pays in memory for the pages that are copied meanwhile. Save points use `BGSAVE`.',
      zh: '两者写的是同一个文件。`SAVE` 在主线程里完成，落盘之前所有客户端都得等。`BGSAVE` 只在 fork 时让主线程停一下，代价是这期间复制的内存页。保存规则触发的是 `BGSAVE`。',
    },
  },
  {
    id: 'rdb-aof-trade-offs',
    lesson: 'choosing-persistence',
    question: { en: 'What are the pros and cons of RDB and AOF?', zh: 'RDB 和 AOF 各有什么优缺点？' },
    answer: {
      en: 'RDB is one small file that loads fast and suits backups, but it loses everything since the last snapshot. The AOF loses about a second and can be read and mended, but it is larger, loads more slowly, keeps the disk busy and needs rewriting. Both fork. A hybrid AOF has an RDB base and a tail of commands.',
      zh: 'RDB 是单个小文件，恢复快，适合备份，但会丢掉上次快照之后的全部写入。AOF 只丢一秒左右，可读也可修复，但体积大、恢复慢，持续占用磁盘 I/O，还需要重写。两者都要 fork。混合持久化则是 RDB 格式的基础部分加上一段命令。',
    },
  },
  {
    id: 'why-replicas',
    lesson: 'replication',
    question: {
      en: 'What do replicas give you, and what do they not?',
      zh: '主从复制有什么用？又解决不了什么？',
    },
    answer: {
      en: 'A copy that can take over, and more capacity for reads. They add no capacity for writes or data, since each holds everything and repeats every write: that needs Cluster. Nor does one take over by itself: that needs Sentinel or Cluster. And they are no backup, as a mistake is copied too.',
      zh: '一是有副本可以接班，二是读写分离、分担读压力。但每个节点都存全量数据、重放全部写入，所以容量和写性能不会增加，这要靠 Cluster；从节点也不会自己接班，这要靠哨兵或 Cluster；它也不是备份，误操作同样会被复制。',
    },
  },
  {
    id: 'one-thread-or-many',
    lesson: 'io-threads',
    question: {
      en: 'Is Redis single-threaded? Is there only one thread in the process?',
      zh: 'Redis 是单线程还是多线程？进程里只有一个线程吗？',
    },
    answer: {
      en: 'Commands run on one thread, in every version. The process has others: background threads close files, sync the AOF and, since 4.0, free large values. Since 6.0, optional I/O threads can read requests and write replies. Snapshots and rewrites are done by a forked child.',
      zh: '执行命令的始终只有一个线程，哪个版本都一样。但进程里还有别的线程：后台线程负责关闭文件、AOF 刷盘，4.0 起还负责释放大的值；6.0 起可以开启 I/O 线程来读请求、写回复。生成快照和重写 AOF 则由 fork 出的子进程完成。',
    },
  },
  {
    id: 'threads-together',
    lesson: 'io-threads',
    question: {
      en: 'How do the main thread and the I/O threads of Redis 6 work together?',
      zh: 'Redis 6 的主线程和 I/O 线程是怎么配合的？',
    },
    answer: {
      en: 'In phases. The main thread deals the ready clients out to the threads, takes a share itself, and waits until all have read and parsed. It then runs the commands alone, and the replies are dealt out in the same way. `io-threads` sets the number, and reading also needs `io-threads-do-reads yes`.',
      zh: '分阶段进行。主线程把就绪的客户端轮流分给各个线程，自己也分一份，等大家都读完、解析完，再独自执行命令；写回复时再照样分一次。线程数由 `io-threads` 设置，读也要并行还得设置 `io-threads-do-reads yes`。',
    },
  },
  {
    id: 'multiplexing',
    lesson: 'event-loop',
    question: {
      en: 'What are non-blocking I/O and I/O multiplexing, and why does Redis need both?',
      zh: '什么是非阻塞 I/O 和 I/O 多路复用？Redis 为什么两个都要？',
    },
    answer: {
      en: 'A non-blocking `accept`, `read` or `write` returns at once with whatever can be done, so no one client can hold the thread. But then the thread would have to keep trying every socket. Multiplexing, such as epoll, lets it sleep on all of them and learn which are ready.',
      zh: '非阻塞的 `accept`、`read`、`write` 能做多少做多少，立刻返回，所以线程不会被某一个客户端卡住。但只有这个，就得不停地轮询每个 socket。epoll 这类多路复用让一个线程同时等所有连接，醒来就知道哪些已经就绪。',
    },
  },
  {
    id: 'path-of-a-get',
    lesson: 'event-loop',
    question: {
      en: 'A client sends `GET name`. What happens on the server?',
      zh: '客户端发来一条 `GET name`，服务端都发生了什么？',
    },
    answer: {
      en: 'The connection was accepted earlier. The event loop learns that its socket is readable, reads the bytes and parses them as RESP. Redis looks the command up, checks it, runs it, and puts the reply in the client’s output buffer. That is written to the socket before the loop sleeps again.',
      zh: '连接此前已经 accept。事件循环发现这个 socket 可读，读出字节并按 RESP 解析；然后查命令表、做检查、执行命令，把回复放进该客户端的输出缓冲区；在事件循环再次休眠之前，把它写回 socket。',
    },
  },
  {
    id: 'replica-differs',
    lesson: 'replica-lag',
    question: {
      en: 'Why can a replica disagree with its master, and what do you do about it?',
      zh: '主从数据为什么会不一致？怎么应对？',
    },
    answer: {
      en: 'Replication is asynchronous. A write is late if the network is slow, or if the replica is busy with a slow command. Keep the nodes close, watch the offsets in `INFO replication`, and stop reading from a replica that falls behind. Read from the master where it matters; `WAIT` only narrows the gap.',
      zh: '因为复制是异步的：网络有延迟，或者从节点正忙于慢命令，写入就会晚到。应对办法是让节点靠近部署，监控 `INFO replication` 里的偏移量，摘掉落后太多的从节点；关键的读直接走主节点。`WAIT` 只能缩小窗口，不能消除。',
    },
  },
  {
    id: 'database-replica-lag',
    lesson: 'double-delete',
    question: {
      en: 'The database has read replicas. How can their lag leave a stale value in the cache?',
      zh: '数据库做了读写分离，主从延迟是怎么把旧数据带进缓存的？',
    },
    answer: {
      en: 'A writer updates the primary and deletes the key. A reader then misses, reads the old row from a replica that has not caught up, and caches it. Delete again once the replica has the change, for instance from its binlog, or fill the cache from the primary. A TTL bounds whatever is left.',
      zh: '写请求更新主库并删除缓存；紧接着读请求未命中，从还没同步的从库读到旧值，又写回了缓存。可以等从库应用了这次变更再删一次，比如订阅从库的 binlog；或者回源时直接读主库。最后再用 TTL 兜底。',
    },
  },
];
