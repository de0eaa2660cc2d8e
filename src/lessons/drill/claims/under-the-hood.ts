import { adding, numbered, setKeys, TICK } from '../../kit';
import type { Claim } from './claim';

export const STRUCTURE_CLAIMS: Claim[] = [
  {
    id: 'six-structures',
    lesson: 'objects-and-sds',
    verdict: 'outdated',
    heldUntil: '3.0',
    says: {
      en: 'Values are built from six structures, the ziplist and the linked list among them, and each collection type uses two.',
      zh: '底层数据结构共六种，包括压缩列表和双向链表，每种集合类型各用其中两种。',
    },
    truth: {
      en: 'Lists have been quicklists since 3.2, streams brought a radix tree in 5.0, and the listpack replaced the ziplist in 7.0. A list now has one encoding.',
      zh: '3.2 起 List 改用 quicklist，5.0 的 Stream 引入了基数树，7.0 用 listpack 取代了 ziplist。List 现在只有一种编码。',
    },
  },
  {
    id: 'all-constant-time',
    lesson: 'objects-and-sds',
    verdict: 'wrong',
    says: {
      en: 'Every operation on a Redis structure is O(1).',
      zh: 'Redis 数据结构上的所有操作都是 O(1)。',
    },
    truth: {
      en: 'Finding a key is, on average. `ZADD` is O(log N); `HGETALL`, `LINDEX` and `KEYS` are O(N), and so is a search in a listpack.',
      zh: '查找键平均是 O(1)。`ZADD` 是 O(log N)；`HGETALL`、`LINDEX`、`KEYS` 是 O(N)，在 listpack 里查找也是。',
    },
  },
  {
    id: 'embstr-44',
    lesson: 'objects-and-sds',
    verdict: 'true',
    says: {
      en: 'A 44-byte value is `embstr`, and a 45-byte one is `raw`.',
      zh: '44 字节的值是 `embstr`，45 字节就是 `raw`。',
    },
    truth: {
      en: 'The object, the string header, 44 bytes and a terminator fill one 64-byte allocation.',
      zh: '对象头、SDS 头、44 字节内容再加一个结束符，正好占满 64 字节。',
    },
    proof: { script: [`SET k ${'x'.repeat(45)}`, 'OBJECT ENCODING k'], reply: '"raw"' },
  },
  {
    id: 'one-global-table',
    lesson: 'hash-table',
    verdict: 'misleading',
    says: {
      en: 'Redis keeps all its keys in one global hash table, with a second one spare.',
      zh: 'Redis 用一张全局哈希表保存所有键，另有一张备用。',
    },
    truth: {
      en: 'Keys do live in a hash table, but each database of each node has its own, and another for deadlines. A second table exists only during a rehash.',
      zh: '键确实存在哈希表里，但每个节点的每个库各有一个字典，另有一个存过期时间。第二张表只在 rehash 期间存在。',
    },
    proof: { script: ['SET k 1', 'SELECT 1', 'GET k'], reply: '(nil)' },
  },
  {
    id: 'chain-tail',
    lesson: 'hash-table',
    verdict: 'misleading',
    says: {
      en: 'Colliding keys form a chain, each new one linked after the earlier ones.',
      zh: '冲突的键组成链表，新来的接在已有节点的后面。',
    },
    truth: {
      en: 'They do form a chain, but the newcomer goes at its head, which needs no walk to the end.',
      zh: '确实组成链表，但用的是头插法，不用走到链表末尾。',
    },
    proof: { script: [setKeys(['ana', 'bo', 'cy', 'dee', 'fay', 'hal']), TICK, 'SET kit 7'], reply: 'OK' },
  },
  {
    id: 'no-treeify',
    lesson: 'hash-table',
    verdict: 'true',
    says: {
      en: 'However long a chain grows, it never turns into a tree.',
      zh: '冲突链再长，也不会转成红黑树。',
    },
    truth: {
      en: 'Redis keeps chains short instead, by resizing and by seeding its hash at random.',
      zh: 'Redis 靠扩容和随机的哈希种子让链表保持很短。',
    },
  },
  {
    id: 'rehash-for-chains',
    lesson: 'incremental-rehash',
    verdict: 'misleading',
    says: {
      en: 'A rehash enlarges the table when its chains get too long.',
      zh: '冲突链太长时，Redis 通过 rehash 给哈希表扩容。',
    },
    truth: {
      en: 'Growing does shorten chains, but the trigger is the ratio of keys to buckets. A table also shrinks, below 10% full.',
      zh: '扩容确实能缩短链表，但触发条件是负载因子，不是链长。而且 rehash 也包括缩容：填充率低于 10% 时。',
    },
    proof: { script: [setKeys(numbered('k', 4)), 'SET fifth 5'], reply: 'OK' },
  },
  {
    id: 'bucket-per-request',
    lesson: 'incremental-rehash',
    verdict: 'wrong',
    says: {
      en: 'During a rehash, every request copies one bucket to the new table.',
      zh: 'rehash 期间，每处理一个请求就把一个桶复制到新表。',
    },
    truth: {
      en: 'Each operation on that one dict relinks a bucket, and nothing is copied. A command may take no steps or several, and cron helps too.',
      zh: '是每次操作这个字典时迁移一个桶，只改指针，不复制。一条命令可能迁移零次或多次，cron 也会帮忙。',
    },
  },
  {
    id: 'tables-alternate',
    lesson: 'incremental-rehash',
    verdict: 'wrong',
    says: {
      en: 'After a rehash, the old table is kept for the next one.',
      zh: 'rehash 结束后，旧表会留着给下一次 rehash 用。',
    },
    truth: {
      en: 'It is freed, and the new table becomes table 0. The next resize allocates afresh.',
      zh: '旧表会被释放，新表成为 0 号表，下次再重新分配。',
    },
    proof: {
      script: [setKeys(numbered('k', 5)), TICK, 'DEBUG HTSTATS 0'],
      reply: /^(?![^]*Hash table 1)[^]*table size: 8/,
    },
  },
  {
    id: 'reads-rehash',
    lesson: 'incremental-rehash',
    verdict: 'true',
    says: { en: 'Reads alone can finish a rehash.', zh: '只靠读请求也能把 rehash 做完。' },
    truth: {
      en: 'A lookup moves a bucket, just as an insertion or a deletion does.',
      zh: '查找和插入、删除一样，都会顺带迁移一个桶。',
    },
  },
  {
    id: 'count-is-limit',
    lesson: 'keys-vs-scan',
    verdict: 'wrong',
    says: {
      en: '`SCAN` with `COUNT 10` returns at most ten keys.',
      zh: '`SCAN` 带上 `COUNT 10`，最多返回 10 个键。',
    },
    truth: {
      en: '`COUNT` is a hint at how much work to do. Buckets come back whole, and so does a compact collection.',
      zh: '`COUNT` 只是工作量的提示。一个桶总是整个返回，紧凑编码的集合更是一次全部返回。',
    },
    proof: { script: ['SADD s 1 2 3', 'SSCAN s 0 COUNT 1'], reply: /3\) "3"$/ },
  },
  {
    id: 'scan-never-blocks',
    lesson: 'keys-vs-scan',
    verdict: 'misleading',
    says: {
      en: 'Unlike `KEYS`, `SCAN` does not block the server.',
      zh: '和 `KEYS` 不同，`SCAN` 不会阻塞服务器。',
    },
    truth: {
      en: 'Other clients get a turn between calls, but each call holds the main thread. With a huge `COUNT` it is as bad as `KEYS`.',
      zh: '两次调用之间别的客户端能插进来，但每次调用仍然占着主线程。`COUNT` 设得很大，就和 `KEYS` 一样糟。',
    },
  },
  {
    id: 'empty-page',
    lesson: 'keys-vs-scan',
    verdict: 'true',
    says: {
      en: '`SCAN` can return no keys although the scan is not over.',
      zh: '`SCAN` 可能返回空结果，但遍历还没结束。',
    },
    truth: {
      en: '`MATCH` filters after the buckets are read. Only a cursor of 0 means the end.',
      zh: '`MATCH` 是取出之后才过滤的。只有游标回到 0 才算结束。',
    },
    proof: {
      script: [setKeys(numbered('k', 30)), TICK, 'SCAN 0 MATCH user:* COUNT 1'],
      reply: /^1\) "[1-9]\d*"\n2\) \(empty array\)/,
    },
  },
  {
    id: 'scan-duplicates',
    lesson: 'scan-cursor',
    verdict: 'true',
    says: {
      en: 'One full scan can return the same key twice.',
      zh: '一次完整的遍历，可能把同一个键返回两次。',
    },
    truth: {
      en: 'When the table shrinks, a visited bucket merges with an unvisited one. The client must drop repeats.',
      zh: '缩容时，访问过的桶会和没访问过的桶合并，所以客户端要自己去重。',
    },
  },
  {
    id: 'scan-misses-none',
    lesson: 'scan-cursor',
    verdict: 'true',
    says: {
      en: 'A key that exists throughout a scan is returned, even if the table is resized meanwhile.',
      zh: '遍历期间一直存在的键一定会被返回，即使中途扩容或缩容。',
    },
    truth: {
      en: 'The cursor counts in reversed bits, so the buckets that it has passed stay behind it at any size.',
      zh: '游标按高位进位的顺序递增，不管表变多大，走过的桶都仍在游标之前。',
    },
  },
  {
    id: 'always-skiplist',
    lesson: 'skiplist',
    verdict: 'misleading',
    says: { en: 'A sorted set is a skiplist plus a hash table.', zh: 'ZSet 的底层是跳表加哈希表。' },
    truth: {
      en: 'A large one is. Up to 128 members of at most 64 bytes, it is a single listpack.',
      zh: '大的 ZSet 是这样。成员不超过 128 个、每个不超过 64 字节时，它只是一个 listpack。',
    },
    proof: { script: ['ZADD z 1 a 2 b', 'OBJECT ENCODING z'], reply: '"listpack"' },
  },
  {
    id: 'tree-ranges',
    lesson: 'skiplist',
    verdict: 'misleading',
    says: {
      en: 'Redis chose a skiplist because it suits range queries better than a red-black tree.',
      zh: 'Redis 选跳表，是因为它做范围查询比红黑树高效。',
    },
    truth: {
      en: 'A range is simpler to walk in a skiplist, but both take O(log N + M). The sound argument is simpler code.',
      zh: '跳表的范围遍历写起来更简单，但两者都是 O(log N + M)。真正站得住的理由是实现简单。',
    },
  },
  {
    id: 'zscore-constant',
    lesson: 'skiplist',
    verdict: 'true',
    says: {
      en: '`ZSCORE` on a large sorted set does not search the skiplist.',
      zh: '对大的 ZSet 执行 `ZSCORE`，不需要查跳表。',
    },
    truth: {
      en: 'The hash table beside it leads from a member to its score in O(1).',
      zh: '旁边的哈希表能以 O(1) 从成员查到分值。',
    },
  },
  {
    id: 'zipmap',
    lesson: 'listpack-and-ziplist',
    verdict: 'outdated',
    heldUntil: '2.4',
    says: {
      en: 'A small hash is a zipmap, tuned by `hash-max-zipmap-entries`.',
      zh: '小的 Hash 用 zipmap 存储，由 `hash-max-zipmap-entries` 控制。',
    },
    truth: {
      en: 'It became a ziplist in 2.6 and a listpack in 7.0. The setting is `hash-max-listpack-entries`.',
      zh: '2.6 改成了 ziplist，7.0 又改成 listpack，配置项是 `hash-max-listpack-entries`。',
    },
    proof: { script: ['HSET h a 1', 'OBJECT ENCODING h'], reply: '"listpack"' },
  },
  {
    id: 'ziplist-in-six',
    lesson: 'listpack-and-ziplist',
    verdict: 'true',
    version: '6.2',
    says: {
      en: 'Small hashes and small sorted sets are ziplists.',
      zh: '小的 Hash 和 ZSet 都用 ziplist 存储。',
    },
    truth: {
      en: 'That holds up to 6.2. From 7.0 both are listpacks.',
      zh: '6.2 及以前都是这样，7.0 起两者都换成了 listpack。',
    },
  },
  {
    id: 'no-cascade',
    lesson: 'listpack-and-ziplist',
    verdict: 'true',
    says: {
      en: 'An insertion into a listpack cannot set off a cascading update.',
      zh: '向 listpack 插入元素不会引发连锁更新。',
    },
    truth: {
      en: 'An entry records its own length, where a ziplist entry records that of the one before.',
      zh: '每个元素只记录自己的长度，而 ziplist 记录的是前一个元素的长度。',
    },
  },
  {
    id: 'linked-list',
    lesson: 'quicklist',
    verdict: 'outdated',
    heldUntil: '3.0',
    says: {
      en: 'A list is compact while it is small, and then becomes a doubly linked list of its elements.',
      zh: 'List 较小时用紧凑结构，变大后转成一个元素一个节点的双向链表。',
    },
    truth: {
      en: 'Since 3.2 a list is a quicklist: linked nodes that each pack up to 8 KB of elements. 7.2 adds a bare listpack for small lists.',
      zh: '3.2 起 List 都是 quicklist：链表的每个节点打包最多 8 KB 的元素。7.2 又让小列表直接使用 listpack。',
    },
    proof: { script: ['RPUSH l a b c', 'OBJECT ENCODING l'], reply: '"quicklist"' },
  },
  {
    id: 'hash-int',
    lesson: 'intset-and-thresholds',
    verdict: 'wrong',
    says: {
      en: 'A hash that outgrows its compact form reports the encoding `int`.',
      zh: 'Hash 超出紧凑编码的限制后，编码会变成 `int`。',
    },
    truth: {
      en: 'It reports `hashtable`. Only a string can be `int`.',
      zh: '会变成 `hashtable`。只有字符串才可能是 `int`。',
    },
    proof: { script: [`HSET h bio ${'x'.repeat(65)}`, 'OBJECT ENCODING h'], reply: '"hashtable"' },
  },
  {
    id: 'sixty-four-fields',
    lesson: 'intset-and-thresholds',
    verdict: 'outdated',
    heldUntil: '2.0',
    says: {
      en: 'By default a hash stays compact up to 64 fields.',
      zh: '默认配置下，Hash 不超过 64 个字段才用紧凑编码。',
    },
    truth: {
      en: 'The limit is 512 fields. 64 is the most bytes that a field or a value may have.',
      zh: '上限是 512 个字段。64 是单个字段名或值的字节数上限。',
    },
    proof: { script: ['CONFIG GET hash-max-listpack-entries'], reply: /"512"$/ },
  },
  {
    id: 'set-is-table',
    lesson: 'intset-and-thresholds',
    verdict: 'misleading',
    says: { en: 'A set is a hash table whose values are empty.', zh: 'Set 就是一个 value 为空的哈希表。' },
    truth: {
      en: 'Usually. But up to 512 integers are kept as a sorted array, the intset, and 7.2 adds listpack sets.',
      zh: '多数时候是。但不超过 512 个整数时用的是有序数组 intset，7.2 还加入了 listpack 编码。',
    },
    proof: { script: ['SADD s 3 1 2', 'OBJECT ENCODING s'], reply: '"intset"' },
  },
  {
    id: 'no-way-back',
    lesson: 'intset-and-thresholds',
    verdict: 'true',
    says: {
      en: 'A set that has become a hash table stays one when members are removed.',
      zh: 'Set 转成哈希表之后，删除成员也不会让它转回去。',
    },
    truth: {
      en: 'Removal never converts it back. Only building the value anew does, as a reload would.',
      zh: '删除不会触发反向转换，除非重新构建这个值，比如重启加载。',
    },
    proof: {
      script: [adding(['SADD s'], '', 513), 'SREM s 0 1 2', 'OBJECT ENCODING s'],
      reply: '"hashtable"',
    },
  },
];
