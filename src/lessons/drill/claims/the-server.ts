import type { Claim } from './claim';

export const SERVER_CLAIMS: Claim[] = [
  {
    id: 'fast-because-one-thread',
    lesson: 'why-fast',
    verdict: 'misleading',
    says: { en: 'Redis is fast because it is single-threaded.', zh: 'Redis 快，是因为它是单线程的。' },
    truth: {
      en: 'It is fast because of memory, its structures and multiplexing. One thread is then enough, and saves the locks.',
      zh: '快是因为内存、数据结构和多路复用。有了这些，一个线程就够用，顺带省掉了锁。',
    },
  },
  {
    id: 'sockets-dominate',
    lesson: 'why-fast',
    verdict: 'true',
    says: {
      en: 'Without pipelining, a `GET` costs the server less than reading the request and writing the reply.',
      zh: '不用 Pipeline 时，执行 `GET` 比读请求、写回复的开销还小。',
    },
    truth: {
      en: 'The lookup takes under a microsecond, and the two system calls several.',
      zh: '查找不到 1 微秒，两次系统调用却要好几微秒。',
    },
  },
  {
    id: 'asterisk-counts-lines',
    lesson: 'resp',
    verdict: 'wrong',
    says: { en: 'In RESP, `*2` means that two lines follow.', zh: 'RESP 里的 `*2` 表示后面还有两行。' },
    truth: {
      en: 'It means two elements. Two strings take four lines, and an element can be another array.',
      zh: '它表示两个元素。两个字符串要占四行，元素还可以是数组。',
    },
  },
  {
    id: 'five-markers',
    lesson: 'resp',
    verdict: 'outdated',
    heldUntil: '5.0',
    says: { en: "Redis's protocol has five types of reply.", zh: 'Redis 协议的回复一共有五种类型。' },
    truth: {
      en: 'RESP2 has, and is still the default. Since 6.0, `HELLO 3` switches to RESP3, with maps, sets, doubles and more.',
      zh: 'RESP2 是五种，也仍是默认协议。6.0 起可以用 `HELLO 3` 切到 RESP3，多了 Map、Set、浮点数等。',
    },
  },
  {
    id: 'binary-safe',
    lesson: 'resp',
    verdict: 'true',
    says: {
      en: 'A value can hold line breaks and zero bytes, and travels with no escaping.',
      zh: '值里可以有换行和零字节，传输时不需要转义。',
    },
    truth: {
      en: 'Each string is sent with its length, and the parser does not look inside it.',
      zh: '每个字符串都带长度，解析器不看里面的内容。',
    },
    proof: { script: ['SET note "a\\r\\n\\x00b"', 'STRLEN note'], reply: '(integer) 5' },
  },
  {
    id: 'one-process-one-thread',
    lesson: 'event-loop',
    verdict: 'misleading',
    says: { en: 'Before 4.0, Redis had only one thread.', zh: '4.0 之前，Redis 只有一个线程。' },
    truth: {
      en: 'One thread ran the commands, as it still does. Background threads for fsync and for closing files date from 2.4.',
      zh: '执行命令的只有一个线程，现在也是。但负责 fsync 和关闭文件的后台线程 2.4 就有了。',
    },
  },
  {
    id: 'kernel-calls-back',
    lesson: 'event-loop',
    verdict: 'wrong',
    says: {
      en: 'When a socket is ready, the kernel calls the handler that Redis registered.',
      zh: 'socket 就绪时，内核会回调 Redis 注册的处理函数。',
    },
    truth: {
      en: '`epoll_wait` only returns the ready descriptors. `aeProcessEvents` then calls the handlers.',
      zh: '`epoll_wait` 只返回就绪的描述符，处理函数是 `aeProcessEvents` 调用的。',
    },
  },
  {
    id: 'idle-costs-epoll-nothing',
    lesson: 'event-loop',
    verdict: 'true',
    says: {
      en: 'Thousands of idle connections do not make a call of `epoll_wait` slower.',
      zh: '几千个空闲连接不会让 `epoll_wait` 变慢。',
    },
    truth: {
      en: 'It returns a ready list that the kernel keeps. `select` and `poll` check every socket in every call.',
      zh: '它返回的是内核维护的就绪列表。`select` 和 `poll` 才会每次都检查全部 socket。',
    },
  },
  {
    id: 'do-reads-spelling',
    lesson: 'io-threads',
    verdict: 'wrong',
    says: {
      en: 'Threaded reads are turned on with `io-thread-do-reads yes`.',
      zh: '多线程读用 `io-thread-do-reads yes` 开启。',
    },
    truth: {
      en: 'The option is `io-threads-do-reads`. With the misspelling, the server refuses to start.',
      zh: '配置项是 `io-threads-do-reads`，拼错的话服务无法启动。',
    },
    proof: { script: ['CONFIG GET io-thread-do-reads'], reply: '(empty array)' },
  },
  {
    id: 'do-reads-is-the-switch',
    lesson: 'io-threads',
    verdict: 'wrong',
    says: {
      en: 'I/O threads stay off until `io-threads-do-reads` is set.',
      zh: '不设置 `io-threads-do-reads`，I/O 多线程就不会生效。',
    },
    truth: {
      en: '`io-threads` above 1 turns on threaded writes. The other option only adds reading and parsing.',
      zh: '`io-threads` 大于 1 就开启了多线程写，另一个配置只是再加上读和解析。',
    },
  },
  {
    id: 'three-extra-threads',
    lesson: 'io-threads',
    verdict: 'wrong',
    says: { en: '`io-threads 3` creates three extra threads.', zh: '`io-threads 3` 会创建 3 个子线程。' },
    truth: { en: 'It creates two. The main thread is the third.', zh: '只创建 2 个，第三个是主线程自己。' },
  },
  {
    id: 'connections-handed-over',
    lesson: 'io-threads',
    verdict: 'wrong',
    says: {
      en: 'With I/O threads, each connection belongs to one of them, and the main thread does no socket I/O.',
      zh: '开启 I/O 多线程后，每个连接固定交给一个子线程，主线程不再读写 socket。',
    },
    truth: {
      en: 'In 7.0, clients are dealt out for each batch and the main thread takes a share. With fewer than twice `io-threads` clients awaiting replies, it does everything.',
      zh: '7.0 是每一批重新分配，主线程也分一份。等待回复的客户端少于 `io-threads` 的两倍时，全由主线程处理。',
    },
  },
  {
    id: 'threads-double-it',
    lesson: 'io-threads',
    verdict: 'misleading',
    says: { en: 'I/O threads at least double the throughput.', zh: 'I/O 多线程至少能让性能翻倍。' },
    truth: {
      en: 'They can, with many clients, spare cores and socket I/O as the bottleneck. Otherwise they gain little or nothing.',
      zh: '客户端多、有空闲的核、瓶颈在网络读写时可以。否则提升很小，甚至没有。',
    },
  },
  {
    id: 'threads-keep-atomicity',
    lesson: 'io-threads',
    verdict: 'true',
    says: {
      en: 'With I/O threads on, no two commands ever run at the same time.',
      zh: '即使开启 I/O 多线程，也不会有两条命令同时执行。',
    },
    truth: {
      en: 'The threads only read, parse and write. The main thread runs every command.',
      zh: 'I/O 线程只负责读、解析和写，命令全部由主线程执行。',
    },
  },
  {
    id: 'pipeline-is-a-batch',
    lesson: 'pipelining',
    verdict: 'misleading',
    says: {
      en: 'The server runs a pipeline as one batch, so its commands must not depend on each other.',
      zh: '服务端把 Pipeline 当作一批来处理，所以命令之间不能有依赖。',
    },
    truth: {
      en: 'They run in order and see earlier effects; the client only cannot use a reply to build a later one. Other clients can get in between.',
      zh: '命令按顺序执行，能看到前面的结果，只是客户端没法用回复去拼后面的命令。别的客户端也可能插进来。',
    },
  },
  {
    id: 'pipeline-on-loopback',
    lesson: 'pipelining',
    verdict: 'true',
    says: {
      en: 'Pipelining raises throughput even when the client is on the same machine.',
      zh: '即使客户端和 Redis 在同一台机器上，Pipeline 也能提高吞吐。',
    },
    truth: {
      en: 'It saves system calls as well as round trips: one read and one write serve a whole batch.',
      zh: '它不光省 RTT，还省系统调用：一批命令只需要一次读和一次写。',
    },
  },
  {
    id: 'timed-out-means-failed',
    lesson: 'timeouts',
    verdict: 'wrong',
    says: { en: 'A command that timed out was not executed.', zh: '命令超时了，就说明没有执行。' },
    truth: {
      en: 'The client only stopped waiting. The server may have run it, or may yet, so a retry can apply it twice.',
      zh: '只是客户端不等了。服务端可能已经执行，也可能稍后执行，重试就可能重复生效。',
    },
  },
  {
    id: 'slowlog-omits-waiting',
    lesson: 'timeouts',
    verdict: 'true',
    says: {
      en: 'A `GET` that waited a second behind another command does not appear in the slow log.',
      zh: '一条 `GET` 在别的命令后面排了 1 秒队，也不会出现在慢日志里。',
    },
    truth: {
      en: 'The log times execution only, not the queue or the network.',
      zh: '慢日志只统计执行时间，不含排队和网络。',
    },
  },
  {
    id: 'conf-semicolons',
    lesson: 'redis-conf',
    verdict: 'wrong',
    says: {
      en: 'A line of redis.conf may end in a semicolon, or in a comment.',
      zh: 'redis.conf 的行尾可以加分号，也可以跟一段注释。',
    },
    truth: {
      en: 'Both become part of the value, so `daemonize no;` stops the server from starting. A comment has its own line.',
      zh: '两者都会被当成值的一部分，`daemonize no;` 会让服务起不来。注释必须独占一行。',
    },
    proof: { script: ['CONFIG SET appendonly no;'], reply: /argument must be 'yes' or 'no'/ },
  },
  {
    id: 'm-is-mb',
    lesson: 'redis-conf',
    verdict: 'wrong',
    says: {
      en: 'In redis.conf, `100m` and `100mb` are the same size.',
      zh: 'redis.conf 里的 `100m` 和 `100mb` 一样大。',
    },
    truth: {
      en: '`m` is 1,000,000 bytes and `mb` is 1,048,576. Letter case makes no difference.',
      zh: '`m` 是 1,000,000 字节，`mb` 是 1,048,576 字节，大小写无所谓。',
    },
    proof: {
      script: ['CONFIG SET repl-backlog-size 100m', 'CONFIG GET repl-backlog-size'],
      reply: /"100000000"/,
    },
  },
  {
    id: 'config-set-is-forgotten',
    lesson: 'redis-conf',
    verdict: 'true',
    says: {
      en: 'Even a clean restart forgets what `CONFIG SET` has changed.',
      zh: '即使是正常重启，`CONFIG SET` 做的修改也会丢失。',
    },
    truth: {
      en: 'It changes only the process. `CONFIG REWRITE` writes the settings back to the file.',
      zh: '它只改当前进程。要用 `CONFIG REWRITE` 把配置写回文件。',
    },
  },
  {
    id: 'everything-is-settable',
    lesson: 'redis-conf',
    verdict: 'misleading',
    says: {
      en: 'With `CONFIG SET`, changing a setting needs no restart.',
      zh: '有了 `CONFIG SET`，改配置就不用重启了。',
    },
    truth: {
      en: 'That holds for most. `databases`, `io-threads` and `cluster-enabled` are among those fixed at start-up.',
      zh: '大部分可以。`databases`、`io-threads`、`cluster-enabled` 等只能在启动时指定。',
    },
    proof: { script: ['CONFIG SET databases 32'], reply: /can't set immutable config/ },
  },
  {
    id: 'faster-than-memcached',
    lesson: 'redis-vs-memcached',
    verdict: 'misleading',
    says: {
      en: 'Redis is much faster than Memcached, which cannot be sharded.',
      zh: 'Redis 比 Memcached 快很多，而且 Memcached 不能分片。',
    },
    truth: {
      en: 'Speed depends on the workload, and Memcached uses many cores. Its clients, or a proxy, shard it.',
      zh: '谁快取决于负载，Memcached 还能用上多核。它的分片由客户端或代理来做。',
    },
  },
  {
    id: 'bsd-licence',
    lesson: 'redis-vs-memcached',
    version: '7.4',
    verdict: 'outdated',
    heldUntil: '7.2',
    says: { en: 'Redis is entirely open source.', zh: 'Redis 是完全开源的。' },
    truth: {
      en: 'Up to 7.2 it is BSD-licensed. 7.4 is source-available, under RSALv2 or SSPLv1. 8.0 added the open-source AGPLv3.',
      zh: '7.2 及以前是 BSD 协议。7.4 改为 RSALv2 或 SSPLv1，只算源码可见。8.0 又加入了开源的 AGPLv3。',
    },
  },
];
