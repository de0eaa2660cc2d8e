import type { Claim } from './claim';

export const TRANSACTION_CLAIMS: Claim[] = [
  {
    id: 'exec-atomic',
    lesson: 'multi-exec',
    verdict: 'misleading',
    says: { en: 'A transaction is atomic, and so is a Lua script.', zh: '事务是原子的，Lua 脚本也是。' },
    truth: {
      en: 'Nothing interrupts either, but neither rolls back: after a run-time error, the writes already made stay.',
      zh: '两者都不会被打断，但也都不会回滚：运行时出错，已经做的写入依然保留。',
    },
    proof: { script: ['MULTI', 'SET a x', 'INCR a', 'SET b y', 'EXEC', 'GET b'], reply: '"y"' },
  },
  {
    id: 'queue-error',
    lesson: 'multi-exec',
    verdict: 'true',
    says: {
      en: 'One misspelt command name cancels a whole transaction.',
      zh: '只要有一个命令名拼错，整个事务都不会执行。',
    },
    truth: {
      en: 'It is refused while queueing, and `EXEC` then discards everything.',
      zh: '它在入队时就会报错，随后 `EXEC` 会放弃整个事务。',
    },
    proof: { script: ['MULTI', 'SET a 1', 'SETT b 2', 'EXEC'], reply: /EXECABORT/ },
  },
  {
    id: 'queued-unseen',
    lesson: 'multi-exec',
    verdict: 'true',
    says: {
      en: 'Between `MULTI` and `EXEC`, other clients can still change the keys involved.',
      zh: '`MULTI` 和 `EXEC` 之间，其他客户端仍然可以修改相关的键。',
    },
    truth: {
      en: 'Commands are only queued until `EXEC`. Nothing is locked.',
      zh: '`EXEC` 之前命令只是排队，没有任何东西被锁住。',
    },
    proof: { script: ['MULTI', 'INCR n', '2> SET n 10', 'EXEC'], reply: '1) (integer) 11' },
  },
  {
    id: 'one-thread-safe',
    lesson: 'watch',
    verdict: 'misleading',
    says: {
      en: 'Redis runs commands on one thread, so clients cannot race.',
      zh: 'Redis 单线程执行命令，所以客户端之间不存在并发问题。',
    },
    truth: {
      en: 'Each single command is safe. But the commands of different clients interleave, so a read followed by a write can lose an update.',
      zh: '单条命令是安全的。但不同客户端的命令会交错执行，先读后写照样会丢失更新。',
    },
    proof: { script: ['SET n 0', 'GET n', '2> GET n', 'SET n 1', '2> SET n 1', 'GET n'], reply: '"1"' },
  },
  {
    id: 'watch-locks',
    lesson: 'watch',
    verdict: 'wrong',
    says: { en: '`WATCH` takes a distributed lock on a key.', zh: '`WATCH` 会给键加上分布式锁。' },
    truth: {
      en: 'It keeps nobody out. It only makes your own `EXEC` fail if the key was written.',
      zh: '它不阻止任何人，只是在键被改动后让你自己的 `EXEC` 失败。',
    },
    proof: { script: ['WATCH k', '2> SET k mine'], reply: 'OK' },
  },
  {
    id: 'watch-value',
    lesson: 'watch',
    verdict: 'misleading',
    says: {
      en: '`WATCH` aborts a transaction only if the value of the key has changed.',
      zh: '只有被 `WATCH` 的键的值变了，事务才会被放弃。',
    },
    truth: {
      en: 'A new value does abort it, but no values are compared. Any write counts, even of the same value, and so does expiry.',
      zh: '值变了确实会放弃，但它并不比较值：任何写入都算，哪怕写的是同一个值，过期也算。',
    },
    proof: { script: ['SET k 1', 'WATCH k', '2> SET k 1', 'MULTI', 'PING', 'EXEC'], reply: '(nil)' },
  },
  {
    id: 'watch-in-multi',
    lesson: 'watch',
    verdict: 'misleading',
    says: {
      en: '`WATCH` after `MULTI` is not queued, but runs straight away.',
      zh: '`MULTI` 之后的 `WATCH` 不会入队，而是立即执行。',
    },
    truth: {
      en: 'It is not queued, but it is refused, and the transaction goes on unwatched.',
      zh: '确实不入队，但它会直接报错，事务在没有监视的情况下继续。',
    },
    proof: { script: ['MULTI', 'WATCH k'], reply: /not allowed/ },
  },
  {
    id: 'exec-unwatches',
    lesson: 'watch',
    verdict: 'true',
    says: {
      en: 'After a failed `EXEC`, a retry must `WATCH` the key again.',
      zh: '`EXEC` 失败后重试，必须重新 `WATCH`。',
    },
    truth: {
      en: '`EXEC` forgets all watched keys, whether it ran or not.',
      zh: '不管成功与否，`EXEC` 都会取消所有监视。',
    },
    proof: {
      script: ['WATCH k', '2> SET k 1', 'MULTI', 'EXEC', '2> SET k 2', 'MULTI', 'PING', 'EXEC'],
      reply: '1) PONG',
    },
  },
  {
    id: 'script-blocks',
    lesson: 'lua',
    verdict: 'true',
    says: {
      en: 'While a script runs, no other client can run a read.',
      zh: '脚本执行期间，其他客户端连读命令也执行不了。',
    },
    truth: {
      en: 'That is what makes it atomic, and why it must be short.',
      zh: '这正是它具有原子性的原因，所以脚本必须写得短小。',
    },
  },
  {
    id: 'delay-queue',
    lesson: 'queues',
    verdict: 'misleading',
    says: {
      en: 'A delay queue is `ZADD` with the message as member, and polling with `ZRANGEBYSCORE`.',
      zh: '延时队列就是把消息作为成员 `ZADD` 进去，再用 `ZRANGEBYSCORE` 轮询。',
    },
    truth: {
      en: 'That is the outline. But equal messages merge, and two pollers can read the same job. Use unique ids, and claim each with `ZREM` or a script.',
      zh: '思路没错。但相同的消息会被合并，两个消费者也会读到同一个任务。要用唯一 ID，并通过 `ZREM` 或脚本来抢占。',
    },
    proof: { script: ['ZADD due 100 job', 'ZADD due 200 job', 'ZCARD due'], reply: '(integer) 1' },
  },
  {
    id: 'blpop-one-client',
    lesson: 'queues',
    verdict: 'true',
    says: { en: '`BLPOP` blocks only the client that sent it.', zh: '`BLPOP` 只会阻塞发出它的那个客户端。' },
    truth: {
      en: 'The server notes who waits on the key and carries on serving the others.',
      zh: '服务端只是记下谁在等这个键，然后继续处理别的请求。',
    },
    proof: { script: ['2> BLPOP jobs 0', 'PING'], reply: 'PONG' },
  },
  {
    id: 'publish-lost',
    lesson: 'pubsub',
    verdict: 'true',
    says: {
      en: 'A message published while its subscriber is offline is lost.',
      zh: '订阅者离线期间发布的消息会丢失。',
    },
    truth: {
      en: 'Redis hands it to those who are subscribed at that moment, and stores nothing.',
      zh: 'Redis 只把消息交给当时在线的订阅者，不做任何保存。',
    },
    proof: { script: ['PUBLISH news hello'], reply: '(integer) 0' },
  },
];
