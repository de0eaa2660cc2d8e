import { type Generator, LAST_REPLY, someNames, valueStage } from './draft';

export const listElement: Generator = (dice) => {
  const names = someNames(dice, 6);
  const [first, second] = dice.shuffled(['LPUSH', 'RPUSH']);
  return {
    script: [
      `${first} feed ${names.slice(0, 3).join(' ')}`,
      `${second} feed ${names.slice(3).join(' ')}`,
      `LTRIM feed 0 ${dice.between(2, 4)}`,
      `${dice.pick(['LPOP', 'RPOP'])} feed`,
    ],
    stage: valueStage('feed'),
    question: LAST_REPLY,
    options: names,
    why: {
      en: '`LPUSH` puts each argument at the head in turn, so they end up reversed; `RPUSH` keeps their order. `LTRIM` keeps both ends of its range.',
      zh: '`LPUSH` 把参数逐个插到表头，所以顺序是反的；`RPUSH` 保持原顺序。`LTRIM` 保留的区间两端都包含。',
    },
  };
};

export const setAlgebra: Generator = (dice) => {
  const draw = (): number[] => Array.from({ length: dice.between(5, 6) }, () => dice.between(1, 8));
  const [mine, yours] = [draw(), draw()];
  const command = dice.pick(['SINTERSTORE', 'SUNIONSTORE', 'SDIFFSTORE']);
  return {
    script: [`SADD mine ${mine.join(' ')}`, `SADD yours ${yours.join(' ')}`, `${command} result mine yours`],
    stage: { view: 'value' },
    question: LAST_REPLY,
    why: {
      en: 'A set drops repeats, and the reply is the size of the result. An intersection keeps what both hold, a union what either holds, and a difference what only the first holds.',
      zh: '集合会自动去重，返回值是结果集的大小。交集取两边都有的，并集取任意一边有的，差集取只在第一个集合里的。',
    },
  };
};

export const tiedRank: Generator = (dice) => {
  const names = someNames(dice, 5);
  const tied = dice.between(3, 7) * 10;
  const scores = [tied, tied, tied, tied + dice.pick([-10, 10]), tied + dice.pick([-20, 20])];
  const pairs = dice.shuffled(names.map((name, index) => `${scores[index]} ${name}`));
  return {
    script: [`ZADD board ${pairs.join(' ')}`, `${dice.pick(['ZRANK', 'ZREVRANK'])} board ${names[0]}`],
    stage: valueStage('board'),
    question: LAST_REPLY,
    why: {
      en: 'Members are ordered by score, and equal scores by the bytes of the member, never by arrival. Ranks start at 0. `ZREVRANK` reverses the whole order, ties included.',
      zh: '先按分值排序，分值相同再按成员的字节序，与插入先后无关。排名从 0 开始；`ZREVRANK` 把整个顺序倒过来，同分的也一样。',
    },
  };
};

export const bitmapLength: Generator = (dice) => {
  const highest = dice.between(2, 12) * 8 + dice.pick([-1, 0, 3]);
  return {
    script: [`SETBIT days ${dice.below(highest)} 1`, `SETBIT days ${highest} ${dice.pick([0, 1])}`],
    probe: ['STRLEN days'],
    stage: valueStage('days'),
    question: {
      en: 'How many bytes long is `days` after these commands?',
      zh: '执行完这些命令，`days` 有多少字节？',
    },
    why: {
      en: `A bitmap is a string that grows to reach the highest offset written, even with a 0. Offsets start at 0, so bit ${highest} needs ⌊${highest} / 8⌋ + 1 bytes.`,
      zh: `位图就是字符串，会扩展到写过的最大偏移量，哪怕写的是 0。偏移量从 0 开始，所以第 ${highest} 位需要 ⌊${highest} / 8⌋ + 1 个字节。`,
    },
  };
};

export const pendingEntries: Generator = (dice) => {
  const entries = dice.between(6, 8);
  const read = (consumer: string): string =>
    `XREADGROUP GROUP g ${consumer} COUNT ${dice.between(1, 3)} STREAMS jobs >`;
  return {
    setup: [
      ...Array.from({ length: entries }, (_, index) => `XADD jobs ${index + 1}-0 n ${index + 1}`),
      'XGROUP CREATE jobs g 0',
    ],
    script: [...someNames(dice, 2).map(read), `XACK jobs g 1-0 ${dice.between(2, entries)}-0`],
    probe: ['XPENDING jobs g'],
    answer: (seen) => /\d+$/m.exec(seen.printed())![0],
    stage: valueStage('jobs'),
    question: {
      en: `The stream holds entries 1-0 to ${entries}-0, and group \`g\` has read none. How many are pending after these commands?`,
      zh: `Stream 里有 1-0 到 ${entries}-0 这些消息，消费组 \`g\` 还没读过。执行完这些命令，有几条处于 pending 状态？`,
    },
    why: {
      en: 'A group delivers each entry to one consumer, and it is pending from then until its `XACK`. Acknowledging an entry that was never delivered does nothing.',
      zh: '消费组把每条消息只投递给一个消费者，从投递到 `XACK` 之间都算 pending。确认一条还没投递的消息不起任何作用。',
    },
  };
};
