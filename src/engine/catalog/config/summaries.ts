const SUMMARIES = {
  activerehashing: {
    en: 'Lets cron spend 1 ms a tick on rehashing the keyspace.',
    zh: '允许定时任务每次花 1 毫秒推进键空间的 rehash。',
  },
  'active-expire-effort': {
    en: 'How much CPU the search for expired keys may use.',
    zh: '定期删除过期键时可以多用多少 CPU。',
  },
  'aof-load-truncated': {
    en: 'Whether to start from an AOF whose last command is cut off.',
    zh: 'AOF 末尾的命令不完整时，是否照常启动。',
  },
  'aof-use-rdb-preamble': {
    en: 'Writes the base of a rewritten AOF in the RDB format.',
    zh: 'AOF 重写时用 RDB 格式写基础文件，即混合持久化。',
  },
  appenddirname: {
    en: "The folder of the AOF's files, inside dir.",
    zh: '存放 AOF 文件的目录，位于 dir 之下。',
  },
  appendfilename: { en: "How the names of the AOF's files begin.", zh: 'AOF 各个文件名的前缀。' },
  appendfsync: {
    en: 'When the AOF is forced to disk, which decides what a power cut loses.',
    zh: 'AOF 何时刷盘，决定断电会丢多少数据。',
  },
  appendonly: {
    en: 'Logs every write to the AOF. A start then loads that, and not the snapshot.',
    zh: '把每次写入记到 AOF。开启后，启动时只加载 AOF，不加载快照。',
  },
  'auto-aof-rewrite-min-size': {
    en: 'An AOF below this size is never rewritten automatically.',
    zh: 'AOF 小于这个大小时不会自动重写。',
  },
  'auto-aof-rewrite-percentage': {
    en: 'Rewrites the AOF once it has grown by this much. 0 turns that off.',
    zh: 'AOF 增长超过这个百分比就自动重写，0 表示关闭。',
  },
  bind: {
    en: "The machine's own addresses on which to listen. It is no list of allowed clients.",
    zh: '监听本机的哪些地址。它不是客户端白名单。',
  },
  'busy-reply-threshold': {
    en: 'After this many milliseconds of one script, other clients get BUSY.',
    zh: '脚本运行超过这么多毫秒后，其他客户端会收到 BUSY。',
  },
  'client-output-buffer-limit': {
    en: 'Drops a client whose unread replies pile up: class, hard limit, soft limit, seconds.',
    zh: '回复积压过多就断开客户端：类别、硬上限、软上限、秒数。',
  },
  'cluster-enabled': { en: 'Runs as a node of Redis Cluster.', zh: '以 Redis Cluster 节点的身份运行。' },
  'cluster-node-timeout': {
    en: 'A node that is silent for this many milliseconds is suspected of having failed.',
    zh: '节点失联超过这么多毫秒，就被标记为疑似下线。',
  },
  'cluster-require-full-coverage': {
    en: 'Stops the whole cluster while any slot has no master.',
    zh: '只要有槽位没有主节点，整个集群就停止服务。',
  },
  daemonize: { en: 'Leaves the terminal and runs in the background.', zh: '以守护进程的方式在后台运行。' },
  databases: { en: 'How many databases SELECT can choose from.', zh: 'SELECT 可以选择的数据库个数。' },
  dbfilename: { en: "The snapshot's file name, inside dir.", zh: '快照的文件名，位于 dir 之下。' },
  dir: { en: 'The folder of the snapshot and the AOF.', zh: '存放快照和 AOF 的目录。' },
  'hash-max-listpack-entries': {
    en: 'A hash with more fields becomes a hash table.',
    zh: '字段数超过它，Hash 就转成哈希表。',
  },
  'hash-max-listpack-value': {
    en: 'A hash with a longer field or value becomes a hash table.',
    zh: '字段或值的长度超过它，Hash 就转成哈希表。',
  },
  hz: { en: 'How many times a second cron runs.', zh: '定时任务每秒执行多少次。' },
  include: { en: 'Reads another file at this point.', zh: '在这个位置读入另一个配置文件。' },
  'io-threads': {
    en: 'Threads that write replies, the main one included. Commands still run on one.',
    zh: '写回复的线程数，包含主线程。命令仍由单线程执行。',
  },
  'io-threads-do-reads': {
    en: 'Lets the I/O threads read and parse requests too.',
    zh: '让 I/O 线程也负责读取和解析请求。',
  },
  'lazyfree-lazy-eviction': {
    en: 'Frees large evicted values in a background thread.',
    zh: '在后台线程释放被淘汰的大对象。',
  },
  'lazyfree-lazy-expire': {
    en: 'Frees large expired values in a background thread.',
    zh: '在后台线程释放过期的大对象。',
  },
  'lazyfree-lazy-user-del': { en: 'Makes DEL act like UNLINK.', zh: '让 DEL 和 UNLINK 一样异步释放内存。' },
  'lfu-decay-time': {
    en: "An idle key's LFU counter falls by one every this many minutes.",
    zh: '键每空闲这么多分钟，LFU 计数就减一。',
  },
  'lfu-log-factor': {
    en: 'The higher it is, the more hits an LFU counter needs to rise.',
    zh: '值越大，LFU 计数涨得越慢。',
  },
  'list-compress-depth': {
    en: 'How many nodes at each end of a list stay uncompressed. 0 compresses none.',
    zh: 'List 两端各有多少节点不压缩，0 表示都不压缩。',
  },
  'list-max-listpack-size': {
    en: 'Entries in each node of a list or, from -1 to -5, a size from 4 to 64 KB.',
    zh: 'List 每个节点的元素个数；-1 到 -5 表示 4 到 64 KB。',
  },
  logfile: {
    en: 'Where the log goes. Empty means standard output.',
    zh: '日志文件的路径，留空表示标准输出。',
  },
  loglevel: { en: 'How much is logged.', zh: '日志级别。' },
  masterauth: { en: 'The password that a replica gives its master.', zh: '从节点连接主节点时使用的密码。' },
  maxclients: { en: 'How many clients may be connected at once.', zh: '最多允许多少个客户端同时连接。' },
  maxmemory: {
    en: 'Above this, the eviction policy applies. 0 means no limit.',
    zh: '内存超过它就执行淘汰策略，0 表示不限制。',
  },
  'maxmemory-policy': {
    en: 'Which keys to evict at the memory limit, if any.',
    zh: '达到内存上限时是否淘汰、淘汰哪些键。',
  },
  'maxmemory-samples': { en: 'How many keys are sampled for each eviction.', zh: '每次淘汰时采样多少个键。' },
  'min-replicas-max-lag': {
    en: 'A replica counts only if it has answered within this many seconds.',
    zh: '从节点在这么多秒内有过应答才算数。',
  },
  'min-replicas-to-write': {
    en: 'A master with fewer healthy replicas refuses writes.',
    zh: '健康的从节点少于这个数时，主节点拒绝写入。',
  },
  'no-appendfsync-on-rewrite': {
    en: "Skips the AOF's fsync while a child is saving.",
    zh: '子进程写盘期间，AOF 暂停 fsync。',
  },
  'notify-keyspace-events': {
    en: 'Which changes to keys are published over Pub/Sub.',
    zh: '键的哪些变化要通过 Pub/Sub 发出通知。',
  },
  pidfile: { en: 'Where the process writes its ID.', zh: '进程号写到哪个文件。' },
  port: { en: 'The TCP port for clients.', zh: '供客户端连接的 TCP 端口。' },
  'protected-mode': {
    en: 'With no password set, accepts clients from this machine only.',
    zh: '没有设置密码时，只接受本机的客户端。',
  },
  rdbchecksum: { en: 'Ends a snapshot with a CRC64.', zh: '在快照末尾写入 CRC64 校验和。' },
  rdbcompression: {
    en: "Compresses a snapshot's long strings with LZF.",
    zh: '用 LZF 压缩快照里较长的字符串。',
  },
  'rename-command': {
    en: 'Gives a command another name. An empty one removes it.',
    zh: '给命令改名，新名字为空就是禁用。',
  },
  'repl-backlog-size': {
    en: 'How much of the stream is kept for a replica that reconnects.',
    zh: '复制积压缓冲区的大小，供从节点断线后增量同步。',
  },
  'repl-diskless-sync': {
    en: "Sends a full sync's snapshot straight to the socket.",
    zh: '全量同步时不落盘，直接把快照写入 socket。',
  },
  'repl-timeout': {
    en: 'A replication link that is silent for this many seconds is dropped.',
    zh: '复制连接超过这么多秒没有动静就断开。',
  },
  'replica-priority': {
    en: 'Sentinel promotes the lowest first, and never one with 0.',
    zh: '哨兵优先提升值最小的从节点，0 表示永不提升。',
  },
  'replica-read-only': { en: "Makes a replica refuse its clients' writes.", zh: '从节点拒绝客户端的写入。' },
  replicaof: { en: 'The host and port of the master to copy.', zh: '要复制的主节点的地址和端口。' },
  requirepass: { en: 'The password of the default user.', zh: 'default 用户的密码。' },
  save: {
    en: 'Takes a snapshot after so many seconds, if there were so many changes. Lines add up.',
    zh: '多少秒后若有多少次修改，就生成快照。多行会累加。',
  },
  'set-max-intset-entries': {
    en: 'A set with more integers becomes a hash table.',
    zh: '整数个数超过它，Set 就转成哈希表。',
  },
  'slowlog-log-slower-than': {
    en: 'Commands that take this many microseconds go to the slow log.',
    zh: '执行超过这么多微秒的命令记入慢日志。',
  },
  'slowlog-max-len': { en: 'How many entries the slow log keeps.', zh: '慢日志最多保留多少条。' },
  'stop-writes-on-bgsave-error': {
    en: 'Refuses writes while the latest snapshot has failed.',
    zh: '最近一次快照失败时拒绝写入。',
  },
  'tcp-backlog': { en: 'How many connections may wait to be accepted.', zh: '等待 accept 的连接队列长度。' },
  'tcp-keepalive': {
    en: 'Probes a connection after this many silent seconds, to find dead peers.',
    zh: '连接空闲这么多秒后发送探测，用来发现已死的对端。',
  },
  timeout: {
    en: 'Closes a client that is idle for this many seconds. 0 means never.',
    zh: '客户端空闲这么多秒后断开，0 表示永不断开。',
  },
  user: {
    en: 'Declares an ACL user: a name, and then rules as in ACL SETUSER.',
    zh: '声明一个 ACL 用户：先写用户名，再写 ACL SETUSER 的规则。',
  },
  'zset-max-listpack-entries': {
    en: 'A sorted set with more members becomes a skiplist.',
    zh: '成员数超过它，ZSet 就转成跳表。',
  },
  'zset-max-listpack-value': {
    en: 'A sorted set with a longer member becomes a skiplist.',
    zh: '成员长度超过它，ZSet 就转成跳表。',
  },
};

/** What the commoner directives of redis.conf do. */
export const DIRECTIVE_SUMMARIES = new Map(Object.entries(SUMMARIES));
