import type { Evidence, InvariantName } from '../../../engine/labs/race/invariants';
import { defineMessages } from '../../i18n';

interface InvariantText {
  rule: string;
  broken: (evidence: Evidence) => string;
}

export const INVARIANT_TEXTS = defineMessages<Record<InvariantName, InvariantText>>({
  en: {
    'fresh-cache': {
      rule: 'When no request is under way, the cache is empty or agrees with the database.',
      broken: ({ cached, stored }) =>
        `The cache says ${cached}, the database says ${stored}, and nobody is going to fix it.`,
    },
    'staleness-ends': {
      rule: 'No stale value stays for ever.',
      broken: ({ cached, stored }) =>
        `The cache says ${cached}, the database says ${stored}, and the key never expires.`,
    },
    'write-survives': {
      rule: 'A write that was reported as saved is never lost.',
      broken: ({ saved }) => `A reported ${saved} as saved, but neither the cache nor the database has it.`,
    },
    'stock-adds-up': {
      rule: 'Every sale takes one from the stock.',
      broken: ({ began, sold, left }) => `${sold} of ${began} are sold, yet the stock is ${left}.`,
    },
    'newest-wins': {
      rule: 'Once B has written "shipped", it stays.',
      broken: ({ status }) => `The order has been shipped, but its status is "${status}".`,
    },
    'one-holder': {
      rule: 'At most one client believes that it holds the lock.',
      broken: ({ first, second }) => `${first} and ${second} both believe that they hold the lock.`,
    },
    'no-deadlock': {
      rule: "A dead holder's lock does not stay for ever.",
      broken: ({ owner }) => `${owner} is dead and its lock never expires, so nobody can take it again.`,
    },
    'own-release': {
      rule: "Nobody deletes another's lock.",
      broken: ({ thief, owner }) => `${thief} has deleted ${owner}'s lock.`,
    },
    released: {
      rule: 'A client that finishes has released its lock.',
      broken: ({ owner }) => `${owner} has finished, but its lock is still there.`,
    },
    reenters: {
      rule: 'A holder can take its own lock again.',
      broken: ({ owner }) =>
        `${owner} is refused the lock that it holds. If it waited, it would wait for itself.`,
    },
    'no-error': {
      rule: 'No command fails.',
      broken: ({ client, text }) => `Redis answered ${client} with an error: ${text}`,
    },
  },
  zh: {
    'fresh-cache': {
      rule: '没有请求在执行时，缓存要么为空，要么与数据库一致。',
      broken: ({ cached, stored }) => `缓存里是 ${cached}，数据库里是 ${stored}，而且不会再有人来纠正。`,
    },
    'staleness-ends': {
      rule: '脏数据不会永远留在缓存里。',
      broken: ({ cached, stored }) => `缓存里是 ${cached}，数据库里是 ${stored}，而且这个键永不过期。`,
    },
    'write-survives': {
      rule: '已经返回成功的写入不会丢。',
      broken: ({ saved }) => `A 已经告诉用户 ${saved} 保存成功，可缓存和数据库里都没有它。`,
    },
    'stock-adds-up': {
      rule: '每卖出一件，库存就少一件。',
      broken: ({ began, sold, left }) => `${began} 件卖出了 ${sold} 件，库存却是 ${left}。`,
    },
    'newest-wins': {
      rule: 'B 写入 shipped 之后，状态不再倒退。',
      broken: ({ status }) => `订单已经发货，状态却是 ${status}。`,
    },
    'one-holder': {
      rule: '最多只有一个客户端认为自己持有锁。',
      broken: ({ first, second }) => `${first} 和 ${second} 都认为自己持有锁。`,
    },
    'no-deadlock': {
      rule: '持有者挂了，锁不会永远留着。',
      broken: ({ owner }) => `${owner} 挂了，它的锁又永不过期，谁也别想再拿到。`,
    },
    'own-release': {
      rule: '谁也不会删掉别人的锁。',
      broken: ({ thief, owner }) => `${thief} 删掉了 ${owner} 的锁。`,
    },
    released: {
      rule: '客户端结束时已经释放了自己的锁。',
      broken: ({ owner }) => `${owner} 已经结束，它的锁却还在。`,
    },
    reenters: {
      rule: '持有者可以再次拿到自己的锁。',
      broken: ({ owner }) => `${owner} 被自己持有的锁挡在了外面；要是等下去，就是自己等自己。`,
    },
    'no-error': {
      rule: '没有命令出错。',
      broken: ({ client, text }) => `Redis 给 ${client} 返回了错误：${text}`,
    },
  },
});
