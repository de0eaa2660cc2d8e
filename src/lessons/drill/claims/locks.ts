import { advance } from '../../kit';
import type { Claim } from './claim';

export const LOCK_CLAIMS: Claim[] = [
  {
    id: 'setnx-px',
    lesson: 'setnx-lock',
    verdict: 'wrong',
    says: {
      en: '`SETNX lock token PX 30000` takes a lock with a time to live.',
      zh: '`SETNX lock token PX 30000` 可以加一把带过期时间的锁。',
    },
    truth: {
      en: '`SETNX` takes only a key and a value. The options `NX` and `PX` belong to `SET`.',
      zh: '`SETNX` 只接受键和值，`NX` 和 `PX` 是 `SET` 的选项。',
    },
    proof: { script: ['SETNX lock token PX 30000'], reply: /wrong number of arguments/ },
  },
  {
    id: 'ex-and-px',
    lesson: 'setnx-lock',
    verdict: 'misleading',
    says: {
      en: 'Since 2.6, `SET` has had `EX` and `PX`, two independent options.',
      zh: '从 2.6 起，`SET` 就有 `EX` 和 `PX` 这两个互相独立的选项。',
    },
    truth: {
      en: 'They came in 2.6.12. Both set the same time to live, so they exclude each other.',
      zh: '它们是 2.6.12 加入的。两者设置的是同一个过期时间，不能同时使用。',
    },
    proof: { script: ['SET lock token EX 1 PX 100'], reply: '(error) ERR syntax error' },
  },
  {
    id: 'setnx-then-expire',
    lesson: 'setnx-lock',
    verdict: 'wrong',
    says: {
      en: '`SETNX` followed by `EXPIRE` makes a lock that cannot deadlock.',
      zh: '先 `SETNX` 再 `EXPIRE`，这把锁就不会死锁。',
    },
    truth: {
      en: 'A client that dies between the two leaves a key that never expires. Use one `SET` with `NX` and `PX`.',
      zh: '客户端在两条命令之间挂掉，键就永不过期。应该用一条带 `NX` 和 `PX` 的 `SET`。',
    },
    proof: { script: ['SETNX lock a', '2> TTL lock'], reply: '(integer) -1' },
  },
  {
    id: 'reply-equals-ok',
    lesson: 'setnx-lock',
    verdict: 'wrong',
    says: {
      en: 'With Jedis, `reply.equals("OK")` is false when the lock is busy.',
      zh: '用 Jedis 加锁，锁被占用时 `reply.equals("OK")` 返回 false。',
    },
    truth: {
      en: 'The reply is nil, which is `null` in Java, so the call throws. Write `"OK".equals(reply)`.',
      zh: '这时返回的是 nil，在 Java 里就是 `null`，调用会抛空指针异常。应该写 `"OK".equals(reply)`。',
    },
    proof: { script: ['SET lock a NX PX 30000', '2> SET lock b NX PX 30000'], reply: '(nil)' },
  },
  {
    id: 'lock-outlives-connection',
    lesson: 'setnx-lock',
    verdict: 'true',
    says: {
      en: 'A Redis lock stays when its holder’s connection closes.',
      zh: '持有者的连接断开后，Redis 里的锁依然存在。',
    },
    truth: {
      en: 'A key does not belong to a connection. Only a deletion or its time to live ends it.',
      zh: '键不属于任何连接，只有被删除或者过期才会消失。',
    },
    proof: { script: ['SET lock a NX PX 30000', 'QUIT', '2> GET lock'], reply: '"a"' },
  },
  {
    id: 'compare-then-delete',
    lesson: 'safe-unlock',
    verdict: 'wrong',
    says: {
      en: 'A client that checks its token with `GET` before `DEL` cannot release another’s lock.',
      zh: '`DEL` 之前先用 `GET` 核对 token，就不会误删别人的锁。',
    },
    truth: {
      en: 'The lock can expire and change hands between the two. Compare and delete in one script.',
      zh: '两条命令之间，锁可能过期并易主。比较和删除要放在同一个脚本里。',
    },
    proof: {
      script: ['SET lock a NX PX 500', 'GET lock', advance(1000), '2> SET lock b NX PX 30000', 'DEL lock'],
      reply: '(integer) 1',
    },
  },
  {
    id: 'script-and-overlap',
    lesson: 'safe-unlock',
    verdict: 'true',
    says: {
      en: 'Even with a token and a release script, two clients can work at the same time.',
      zh: '即使用了 token 和解锁脚本，两个客户端仍可能同时执行业务。',
    },
    truth: {
      en: 'The script protects the key. It does not stop a holder whose lease has run out.',
      zh: '脚本保护的是键，拦不住租约已经到期的持有者。',
    },
  },
  {
    id: 'exactly-once',
    lesson: 'lock-watchdog',
    verdict: 'misleading',
    says: {
      en: 'A lock with a TTL and a watchdog makes sure that a task runs exactly once.',
      zh: '带过期时间和看门狗的锁，能保证任务只执行一次。',
    },
    truth: {
      en: 'It copes with a slow job. A paused process cannot renew, so the task must still be idempotent or fenced.',
      zh: '它能应付业务慢，但被暂停的进程无法续期，任务仍然要幂等，或者校验 fencing 令牌。',
    },
    proof: { script: ['SET lock a NX PX 1000', advance(2000), '2> SET lock b NX PX 1000'], reply: 'OK' },
  },
  {
    id: 'lease-time-stops-watchdog',
    lesson: 'lock-watchdog',
    verdict: 'true',
    says: {
      en: 'Giving Redisson a lease time turns its watchdog off.',
      zh: '给 Redisson 指定了 leaseTime，看门狗就不生效。',
    },
    truth: {
      en: 'Only a lock without one is renewed: by default to 30 seconds, every 10.',
      zh: '只有没指定时才会续期，默认每 10 秒续回 30 秒。',
    },
  },
  {
    id: 'redlock-guarantee',
    lesson: 'redlock',
    verdict: 'wrong',
    says: {
      en: 'Redlock guarantees that only one client ever holds the lock.',
      zh: 'Redlock 保证永远只有一个客户端持有锁。',
    },
    truth: {
      en: 'A paused holder, a clock jump or a node that restarts empty gives two. Guard the resource with a fencing token.',
      zh: '持有者停顿、时钟跳变、节点空着重启，都会出现两个持有者。要用 fencing 令牌保护资源。',
    },
  },
  {
    id: 'failover-loses-lock',
    lesson: 'redlock',
    verdict: 'true',
    says: {
      en: 'A failover can lose a lock that Redis has already granted.',
      zh: 'Redis 已经发出去的锁，可能在主从切换时丢失。',
    },
    truth: {
      en: 'The primary replies before its replica has the key.',
      zh: '从节点还没收到这个键，主节点就已经回复了。',
    },
  },
  {
    id: 'zookeeper-disconnect',
    lesson: 'zookeeper-lock',
    verdict: 'misleading',
    says: {
      en: 'ZooKeeper releases a lock when its holder’s connection breaks.',
      zh: '持有者的连接断开，ZooKeeper 就会释放锁。',
    },
    truth: {
      en: 'Only once the session has timed out. A paused holder loses it too, and may still act on it.',
      zh: '要等到会话超时。停顿的持有者也会这样丢锁，而且可能还在继续操作。',
    },
  },
  {
    id: 'cap-eventual',
    lesson: 'zookeeper-lock',
    verdict: 'wrong',
    says: {
      en: 'Under CAP, internet systems give up eventual consistency for availability.',
      zh: '根据 CAP，互联网系统都是牺牲最终一致性来换取可用性。',
    },
    truth: {
      en: 'They give up strong consistency and keep the eventual kind. The choice is forced only during a partition.',
      zh: '牺牲的是强一致性，保留的是最终一致性。而且只有发生分区时才必须取舍。',
    },
  },
  {
    id: 'lock-gives-order',
    lesson: 'concurrent-writes',
    verdict: 'misleading',
    says: {
      en: 'A distributed lock solves concurrent writes to one key.',
      zh: '分布式锁能解决并发写同一个键的问题。',
    },
    truth: {
      en: 'It keeps them from overlapping. To apply them in order takes a version or a single queue.',
      zh: '它只能让写入不重叠。要按顺序生效，得靠版本号或单一队列。',
    },
  },
];
