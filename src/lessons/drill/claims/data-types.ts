import type { Claim } from './claim';

export const DATA_TYPE_CLAIMS: Claim[] = [
  {
    id: 'int-on-incr',
    lesson: 'strings',
    verdict: 'misleading',
    says: {
      en: 'A string gets the `int` encoding once `INCR` or `DECR` has worked on it.',
      zh: '字符串要经过 `INCR` 或 `DECR` 运算，才会用上 `int` 编码。',
    },
    truth: {
      en: 'The result of `INCR` is indeed an `int`, but there is no need to wait for it: `SET` already stores a plain 64-bit integer that way.',
      zh: '`INCR` 的结果确实是 `int`，但用不着等到那时：`SET` 一个规范写法的 64 位整数，当场就是 `int`。',
    },
    proof: { script: ['SET n 123', 'OBJECT ENCODING n'], reply: '"int"' },
  },
  {
    id: 'incr-floats',
    lesson: 'strings',
    verdict: 'misleading',
    says: {
      en: 'Redis can increment integers and floats alike, as `INCR` does.',
      zh: 'Redis 对整数和浮点数都能自增，用 `INCR` 就行。',
    },
    truth: {
      en: 'Both can be incremented, but `INCR` refuses a float. That takes `INCRBYFLOAT`, which stores its result as text.',
      zh: '两种都能自增，但 `INCR` 不接受浮点数，得用 `INCRBYFLOAT`，结果以文本形式保存。',
    },
    proof: { script: ['SET price 1.5', 'INCR price'], reply: /not an integer/ },
  },
  {
    id: 'binary-safe',
    lesson: 'strings',
    verdict: 'true',
    says: {
      en: 'A string can hold any bytes, a zero byte included.',
      zh: '字符串可以存任意字节，包括值为 0 的字节。',
    },
    truth: {
      en: 'Its length is stored beside it, so no byte has to mark the end.',
      zh: '长度是单独记录的，不需要靠某个字节来标记结尾。',
    },
    proof: { script: ['SET blob "a\\x00b"', 'STRLEN blob'], reply: '(integer) 3' },
  },
  {
    id: 'incr-missing',
    lesson: 'strings',
    verdict: 'true',
    says: { en: '`INCR` works on a key that does not exist.', zh: '对不存在的键也可以直接 `INCR`。' },
    truth: {
      en: 'A missing key counts as 0, so a counter needs no set-up.',
      zh: '不存在的键按 0 处理，所以计数器不用先初始化。',
    },
    proof: { script: ['INCR views'], reply: '(integer) 1' },
  },
  {
    id: 'no-field-ttl',
    lesson: 'hashes',
    verdict: 'true',
    says: {
      en: 'A hash expires as a whole: one field cannot have its own TTL.',
      zh: 'Hash 只能整体过期，不能给单个字段设置 TTL。',
    },
    truth: {
      en: 'A TTL belongs to a key. Expiry of fields, with `HEXPIRE`, arrives in 7.4.',
      zh: 'TTL 是挂在键上的。字段级过期（`HEXPIRE`）要到 7.4 才有。',
    },
  },
  {
    id: 'no-list-search',
    lesson: 'lists',
    verdict: 'outdated',
    heldUntil: '6.0.5',
    says: {
      en: 'No command tells whether a list contains an element.',
      zh: '没有命令能判断某个元素在不在 List 里。',
    },
    truth: {
      en: '`LPOS` does, since 6.0.6. It walks the list, so a set is still the tool for frequent checks.',
      zh: '6.0.6 起有 `LPOS`。不过它要遍历列表，频繁判断还是该用 Set。',
    },
    proof: { script: ['RPUSH l a b c', 'LPOS l b'], reply: '(integer) 1' },
  },
  {
    id: 'command-names',
    lesson: 'lists',
    verdict: 'wrong',
    says: {
      en: 'You page through a list with `LRANG`, and remove it with `DELETE`.',
      zh: 'List 用 `LRANG` 分页，用 `DELETE` 删除。',
    },
    truth: {
      en: 'Neither exists. The commands are `LRANGE` and `DEL`.',
      zh: '这两个命令都不存在，正确的是 `LRANGE` 和 `DEL`。',
    },
    proof: { script: ['RPUSH l a', 'LRANG l 0 -1', 'DELETE l'], reply: /unknown command/ },
  },
  {
    id: 'empty-list-goes',
    lesson: 'lists',
    verdict: 'true',
    says: {
      en: 'Popping the last element of a list deletes its key.',
      zh: '弹出 List 的最后一个元素，这个键也就被删除了。',
    },
    truth: {
      en: 'An empty list, set, hash or sorted set does not exist. Only a stream can be empty.',
      zh: '不存在空的 List、Set、Hash 和 ZSet，只有 Stream 可以为空。',
    },
    proof: { script: ['RPUSH l a', 'LPOP l', 'EXISTS l'], reply: '(integer) 0' },
  },
  {
    id: 'sadd-counts-new',
    lesson: 'sets',
    verdict: 'true',
    says: {
      en: 'The reply of `SADD` tells whether a member was already there.',
      zh: '从 `SADD` 的返回值就能知道成员是不是早已存在。',
    },
    truth: {
      en: 'It counts only new members, so one command both checks and records a like.',
      zh: '它只统计新加入的成员，所以一条命令就能完成点赞的判重和记录。',
    },
    proof: { script: ['SADD likes ana', 'SADD likes ana'], reply: '(integer) 0' },
  },
  {
    id: 'ties-by-arrival',
    lesson: 'sorted-sets',
    verdict: 'wrong',
    says: {
      en: 'A sorted set orders by the scores kept in its hash table, and ties stay in the order of insertion.',
      zh: 'ZSet 按哈希表里保存的分值排序，同分的成员保持插入顺序。',
    },
    truth: {
      en: 'The skiplist node owns the score, and the table points at it. Ties are ordered by the bytes of the member.',
      zh: '分值存在跳表节点里，哈希表只是指向它。同分时按成员的字节序排列。',
    },
    proof: { script: ['ZADD z 1 b 1 a', 'ZRANGE z 0 -1'], reply: '1) "a"\n2) "b"' },
  },
  {
    id: 'score-is-double',
    lesson: 'sorted-sets',
    verdict: 'true',
    says: {
      en: 'Two different 64-bit ids can become the same score.',
      zh: '两个不同的 64 位 ID 用作分值，可能变成同一个数。',
    },
    truth: {
      en: 'A score is a double, which holds integers exactly only up to 2^53.',
      zh: '分值是 double，只能精确表示 2^53 以内的整数。',
    },
    proof: { script: ['ZADD z 9007199254740993 a', 'ZSCORE z a'], reply: '"9007199254740992"' },
  },
  {
    id: 'further-types',
    lesson: 'bitmaps',
    verdict: 'misleading',
    says: {
      en: 'Beside its five types, Redis has the bitmap, the HyperLogLog and geo.',
      zh: '除了五种基本类型，Redis 还有 Bitmap、HyperLogLog 和 Geo 三种类型。',
    },
    truth: {
      en: 'They have their own commands, but bitmaps and HyperLogLogs are strings and a geo index is a sorted set. The real sixth type is the stream, from 5.0.',
      zh: '它们有专门的命令，但 Bitmap 和 HyperLogLog 其实是 String，Geo 是 ZSet。真正的第六种类型是 5.0 加入的 Stream。',
    },
    proof: { script: ['SETBIT days 7 1', 'TYPE days'], reply: 'string' },
  },
  {
    id: 'bitmap-offset',
    lesson: 'bitmaps',
    verdict: 'true',
    says: { en: 'Setting one bit can allocate a megabyte.', zh: '只设置一个位，也可能分配 1 MB 内存。' },
    truth: {
      en: 'The string grows to reach the offset, so sparse ids waste memory.',
      zh: '字符串会一直扩展到那个偏移量，所以 ID 稀疏时很浪费内存。',
    },
    proof: { script: ['SETBIT seen 7999999 1', 'STRLEN seen'], reply: '(integer) 1000000' },
  },
  {
    id: 'hll-always-12k',
    lesson: 'hyperloglog',
    verdict: 'wrong',
    says: {
      en: 'A HyperLogLog takes 12 KB, however few items it has seen.',
      zh: '不管元素多少，一个 HyperLogLog 都占 12 KB。',
    },
    truth: {
      en: 'It starts sparse, at 18 bytes. It becomes the dense 12 KB only when the sparse form would pass 3,000 bytes.',
      zh: '它一开始是稀疏编码，只有 18 字节；超过 3,000 字节才转成 12 KB 的密集编码。',
    },
    proof: { script: ['PFADD uv', 'STRLEN uv'], reply: '(integer) 18' },
  },
  {
    id: 'hll-merge',
    lesson: 'hyperloglog',
    verdict: 'true',
    says: {
      en: 'Merging two HyperLogLogs does not count a shared visitor twice.',
      zh: '合并两个 HyperLogLog，两边都有的访客不会被算两次。',
    },
    truth: {
      en: 'A merge keeps the larger of each pair of registers, which is what one sketch of both days would hold.',
      zh: '合并时每个寄存器取较大值，效果等同于把两天的数据加到同一个 HyperLogLog 里。',
    },
    proof: { script: ['PFADD mon ana bo', 'PFADD tue bo cy', 'PFCOUNT mon tue'], reply: '(integer) 3' },
  },
  {
    id: 'geo-zrem',
    lesson: 'geo',
    verdict: 'true',
    says: {
      en: 'You remove a place from a geo index with `ZREM`.',
      zh: '从 Geo 里删除一个位置，用的是 `ZREM`。',
    },
    truth: {
      en: 'The index is a sorted set whose scores are 52-bit geohashes.',
      zh: 'Geo 就是一个 ZSet，分值是 52 位的 geohash。',
    },
    proof: { script: ['GEOADD shops 116.4 39.9 cafe', 'ZREM shops cafe'], reply: '(integer) 1' },
  },
  {
    id: 'needs-broker',
    lesson: 'streams',
    verdict: 'outdated',
    heldUntil: '4.0',
    says: {
      en: 'Redis has no queue with acknowledgements, so dependable delivery needs a separate broker.',
      zh: 'Redis 没有带确认机制的队列，想可靠投递只能另上消息中间件。',
    },
    truth: {
      en: 'Pub/Sub does lose messages, but streams, from 5.0, keep them and track who has acknowledged each. They are as durable as your persistence and replication.',
      zh: 'Pub/Sub 确实会丢消息，但 5.0 的 Stream 会保存消息并跟踪确认状态，可靠程度取决于持久化和复制的配置。',
    },
    proof: {
      script: [
        'XADD q 1-0 job a',
        'XGROUP CREATE q g 0',
        'XREADGROUP GROUP g ana STREAMS q >',
        'XPENDING q g',
      ],
      reply: /^1\) \(integer\) 1/,
    },
  },
  {
    id: 'xack-keeps',
    lesson: 'streams',
    verdict: 'true',
    says: { en: 'An acknowledged entry stays in the stream.', zh: '消息被确认之后，仍然留在 Stream 里。' },
    truth: {
      en: '`XACK` only takes it off the pending list. Trim the stream, or it grows for ever.',
      zh: '`XACK` 只是把它移出 pending 列表。不做裁剪，Stream 会一直增长。',
    },
    proof: {
      script: [
        'XADD q 1-0 job a',
        'XGROUP CREATE q g 0',
        'XREADGROUP GROUP g ana STREAMS q >',
        'XACK q g 1-0',
        'XLEN q',
      ],
      reply: '(integer) 1',
    },
  },
];
