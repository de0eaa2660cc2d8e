import type { GroupName, ScenarioName } from '../../../engine/labs/race/scenarios';
import { defineMessages } from '../../i18n';

export const GROUP_TITLES = defineMessages<Record<GroupName, string>>({
  en: {
    orders: 'Cache and database',
    invalidation: 'Keeping the cache fresh',
    updates: 'Writers to one key',
    locks: 'A lock on one node',
    servers: 'When more can fail',
  },
  zh: {
    orders: '缓存与数据库',
    invalidation: '让缓存及时失效',
    updates: '并发写同一个键',
    locks: '单节点的锁',
    servers: '更多故障下的锁',
  },
});

/** Each scenario's title and its situation, which never gives the race away. */
export const SCENARIO_TEXTS = defineMessages<Record<ScenarioName, [title: string, situation: string]>>({
  en: {
    'cache-then-db': ['Update cache, then database', 'Two writers change the price, the cache first.'],
    'db-then-cache': ['Update database, then cache', 'Two writers change the price, the database first.'],
    'delete-then-db': [
      'Delete cache, then update database',
      'A changes the price while B reads it through the cache.',
    ],
    'db-then-delete': [
      'Update database, then delete cache',
      'A changes the price while B reads it. The price is cached.',
    ],
    'db-then-delete-cold': [
      'Update, then delete: cache empty',
      'A changes the price while B reads it. The cached price has just expired.',
    ],
    'write-behind': [
      'Write-behind',
      'A writes only to Redis and reports success. F saves the price every 5 s.',
    ],
    'double-delete': ['Delayed double delete', 'A deletes, updates, waits a second and deletes again.'],
    'replica-lag': ['Reading a database replica', 'B reads from a replica, where R applies the changes.'],
    'binlog-no-retry': [
      'Binlog listener, no retry',
      'A only updates the database. L takes each change off the binlog, then deletes the key.',
    ],
    'binlog-retry': [
      'Binlog listener with retries',
      'L acknowledges a change only after Redis has answered its DEL.',
    ],
    'binlog-cold': [
      'Binlog listener: cache empty',
      'L retries until its DEL gets through. The cached price has just expired.',
    ],
    'replica-binlog': [
      "Listening to the replica's binlog",
      'B reads the replica, and L hears of a change only once R has applied it.',
    ],
    'cache-ttl': ['A TTL as the backstop', 'Whatever B caches lives for 60 s.'],
    'cache-lease': [
      'A lease on filling the cache',
      'B may fill the cache only if no writer has deleted its lease meanwhile.',
    ],
    'read-then-write': ['Read, then write', 'Two buyers each take one from the stock.'],
    'locked-update': ['Read and write under a lock', 'Each buyer takes a 10 s lock first, or gives up.'],
    watch: ['WATCH and retry', 'Each buyer writes in a transaction, and starts over if it is refused.'],
    version: ['A version number', 'A script writes only if the version is still the one that was read.'],
    queue: ['A queue with one worker', 'Buyers only queue their orders. W alone touches the stock.'],
    'queue-two-workers': [
      'A queue with two workers',
      'Buyers only queue their orders. W and X share the work.',
    ],
    'late-write': [
      'Ordered writes under a lock',
      'An order was paid, then shipped. A has the first message and B the second.',
    ],
    'newer-only': [
      'Ordered writes with versions',
      'Each message carries its number, and a script decides whether to store it.',
    ],
    'check-then-set': ['EXISTS, then SET', 'Each client looks whether the lock is free, and then takes it.'],
    setnx: ['SETNX', 'Whoever creates the key holds the lock, and deletes it when done.'],
    'setnx-expire': ['SETNX, then EXPIRE', 'The holder gives the lock 10 s to live.'],
    'set-nx-px': ['SET NX PX', 'One command creates the key with its time to live.'],
    'plain-del': ['Release with DEL', 'The lease is 10 s, and the job takes 3 s.'],
    'get-then-del': [
      'Release with GET, then DEL',
      'A client deletes the lock only after it has seen its own token there.',
    ],
    'lua-release': [
      'Release with a script',
      'Each client releases the lock with one script, which is given its token.',
    ],
    'long-job': ['A job longer than its lease', "The lease is 30 s. A's job takes 45 s."],
    watchdog: ['A watchdog', 'W is a second thread of A. It renews the 30 s lease every 10 s.'],
    'not-reentrant': [
      'Taking a lock twice',
      'While it holds the lock, A calls a method that takes the same lock.',
    ],
    reentrant: [
      'A re-entrant lock',
      'The lock is a hash from its holder to a count. A enters twice and leaves twice.',
    ],
    failover: [
      'A primary and a replica',
      'The lock is written to the primary, which copies it to its replica.',
    ],
    'failover-wait': [
      'Waiting for the replica',
      'A client counts the lock as its own only once WAIT says that the replica has it.',
    ],
    redlock: [
      'Redlock on five nodes',
      'A client asks five independent nodes, and needs three of them in time.',
    ],
    unfenced: ['A lock guarding a database', 'The lock is in Redis, and the stock is in the database.'],
    'fenced-write': [
      'A token checked on writing',
      'Each lock comes with a higher number. The database refuses a write with an older one.',
    ],
    fencing: [
      'Fencing tokens',
      'The holder stamps the row with its number before it reads, and writes only if the stamp is still there.',
    ],
    zookeeper: [
      'ZooKeeper (a model)',
      'Each client creates an ephemeral sequential node, and watches the one before it.',
    ],
    'database-lock': [
      'A database row lock (a model)',
      'The lock is a row that is selected FOR UPDATE, until COMMIT.',
    ],
  },
  zh: {
    'cache-then-db': ['先更新缓存，再更新数据库', '两个写请求同时改价格，都先写缓存。'],
    'db-then-cache': ['先更新数据库，再更新缓存', '两个写请求同时改价格，都先写数据库。'],
    'delete-then-db': ['先删缓存，再更新数据库', 'A 改价格，B 同时通过缓存读价格。'],
    'db-then-delete': ['先更新数据库，再删缓存', 'A 改价格，B 同时读价格。缓存里有值。'],
    'db-then-delete-cold': ['先更新再删：缓存为空', 'A 改价格，B 同时读价格。缓存刚好过期了。'],
    'write-behind': ['异步回写（Write-behind）', 'A 只写 Redis 就返回成功，F 每 5 秒把价格刷回数据库。'],
    'double-delete': ['延迟双删', 'A 先删缓存，再更新数据库，等 1 秒后再删一次。'],
    'replica-lag': ['读数据库从库', 'B 读的是从库，R 负责在从库上回放变更。'],
    'binlog-no-retry': ['订阅 binlog，不重试', 'A 只更新数据库。L 从 binlog 取走变更，然后删缓存。'],
    'binlog-retry': ['订阅 binlog，失败重试', 'Redis 回复了 DEL 之后，L 才确认这条变更。'],
    'binlog-cold': ['订阅 binlog：缓存为空', 'L 会一直重试到 DEL 成功。缓存刚好过期了。'],
    'replica-binlog': ['订阅从库的 binlog', 'B 读从库；R 回放完一条变更，L 才会收到它。'],
    'cache-ttl': ['用过期时间兜底', 'B 写入的缓存只存活 60 秒。'],
    'cache-lease': ['凭租约回填缓存', '只有租约没被写请求删掉，B 才能回填缓存。'],
    'read-then-write': ['先读后写', '两个买家各扣一件库存。'],
    'locked-update': ['加锁后再读写', '买家先抢一把 10 秒的锁，抢不到就放弃。'],
    watch: ['WATCH 加重试', '买家在事务里写入，被拒绝就从头再来。'],
    version: ['版本号', '只有版本号还是当初读到的那个，脚本才写入。'],
    queue: ['队列加单个消费者', '买家只负责把订单入队，只有 W 会改库存。'],
    'queue-two-workers': ['队列加两个消费者', '买家只负责把订单入队，W 和 X 一起消费。'],
    'late-write': ['有先后的写入：加锁', '订单先支付、后发货。A 处理前一条消息，B 处理后一条。'],
    'newer-only': ['有先后的写入：带版本号', '每条消息带着序号，由脚本决定要不要写入。'],
    'check-then-set': ['先 EXISTS，再 SET', '客户端先看锁是否空闲，再去占有它。'],
    setnx: ['只用 SETNX', '谁创建了这个键，谁就持有锁，用完再删掉。'],
    'setnx-expire': ['先 SETNX，再 EXPIRE', '持有者给锁设置 10 秒的过期时间。'],
    'set-nx-px': ['一条 SET NX PX', '一条命令同时创建键并设置过期时间。'],
    'plain-del': ['直接 DEL 解锁', '租期 10 秒，业务要 3 秒。'],
    'get-then-del': ['先 GET 再 DEL 解锁', '客户端看到锁里是自己的 token，才去删除。'],
    'lua-release': ['用脚本解锁', '客户端把自己的 token 传给一个脚本，由它来解锁。'],
    'long-job': ['业务比租期长', '租期 30 秒，A 的业务要 45 秒。'],
    watchdog: ['看门狗续期', 'W 是 A 的另一个线程，每 10 秒把租期续回 30 秒。'],
    'not-reentrant': ['同一把锁加两次', 'A 持有锁期间，又调用了一个要加同一把锁的方法。'],
    reentrant: ['可重入锁', '锁是一个 Hash，记录持有者和重入次数。A 加锁两次，解锁两次。'],
    failover: ['一主一从', '锁写在主节点上，再由主节点复制给从节点。'],
    'failover-wait': ['等从节点确认', 'WAIT 确认从节点也有这把锁之后，客户端才认为加锁成功。'],
    redlock: ['五个节点的 Redlock', '客户端向五个独立节点加锁，要在有效期内拿到三个。'],
    unfenced: ['用锁保护数据库', '锁在 Redis 里，库存在数据库里。'],
    'fenced-write': ['写入时检查令牌', '每次加锁都得到一个更大的编号，数据库拒绝编号更旧的写入。'],
    fencing: ['Fencing 令牌', '持有者读之前先把编号写到行上，写入时要求编号没变。'],
    zookeeper: ['ZooKeeper（模型）', '每个客户端创建一个临时顺序节点，并监听排在前面的那个。'],
    'database-lock': ['数据库行锁（模型）', '用 FOR UPDATE 锁住一行，直到 COMMIT。'],
  },
});
