import { KEYSPACE_TABLE, numbered, TICK } from '../../kit';
import type { Seen } from '../../seen';
import { type Generator, someNames, valueStage } from './draft';

export const stringEncoding: Generator = (dice) => {
  const number = dice.between(10, 9999);
  const length = dice.between(42, 47);
  const [name] = someNames(dice, 1);
  const text = dice.hex(length - 1);
  const script = dice.pick([
    [`SET k ${dice.pick(['', '-', '0', '+'])}${number}`],
    [`SET k ${number}`, `APPEND k ${dice.below(10)}`],
    [`SET k ${number}`, `APPEND k ${dice.below(10)}`, 'INCR k'],
    [`SET k ${number}`, 'INCRBYFLOAT k 0.5'],
    [`SET k ${name}`, 'APPEND k !'],
    [`SET k x${text}`],
  ]);
  const isLong = script[0].endsWith(text);
  return {
    script,
    probe: ['OBJECT ENCODING k'],
    stage: valueStage('k'),
    question: {
      en: `${isLong ? `The value is ${length} bytes long. ` : ''}What is the encoding of \`k\` afterwards?`,
      zh: `${isLong ? `这个值长 ${length} 字节。` : ''}执行之后，\`k\` 是什么编码？`,
    },
    options: ['int', 'embstr', 'raw'],
    why: {
      en: 'An integer written the plain way, with no plus sign or leading zero, is `int`, and so is the result of `INCR`. Other values are `embstr` up to 44 bytes and `raw` beyond. `APPEND` to an existing value leaves it `raw`, however short.',
      zh: '规范写法的整数（不带加号、没有前导零）是 `int`，`INCR` 的结果也是。其他值不超过 44 字节是 `embstr`，再长是 `raw`。对已有的值做 `APPEND`，不管多短都会变成 `raw`。',
    },
  };
};

const COLLECTIONS = [
  {
    add: 'HSET',
    remove: 'HDEL',
    limit: 512,
    item: (name: string): string => `${name} 1`,
    options: ['listpack', 'ziplist', 'hashtable'],
    holds: { en: 'a hash of # short fields', zh: '有 # 个短字段的 Hash' },
    rule: { en: 'A hash is a listpack up to 512 fields', zh: 'Hash 不超过 512 个字段时是 listpack' },
  },
  {
    add: 'SADD',
    remove: 'SREM',
    limit: 512,
    item: (name: string): string => name,
    options: ['intset', 'listpack', 'hashtable'],
    holds: { en: 'a set of # integers', zh: '有 # 个整数的 Set' },
    rule: {
      en: 'A set is an intset while it holds only integers, up to 512 of them',
      zh: 'Set 全是整数且不超过 512 个时是 intset',
    },
  },
  {
    add: 'ZADD',
    remove: 'ZREM',
    limit: 128,
    item: (name: string): string => `1 ${name}`,
    options: ['listpack', 'ziplist', 'skiplist'],
    holds: { en: 'a sorted set of # short members', zh: '有 # 个短成员的 ZSet' },
    rule: { en: 'A sorted set is a listpack up to 128 members', zh: 'ZSet 不超过 128 个成员时是 listpack' },
  },
];

export const collectionEncoding: Generator = (dice) => {
  const { add, remove, limit, item, options, holds, rule } = dice.pick(COLLECTIONS);
  const size = dice.pick([128, limit]) - dice.between(0, 2);
  const newcomers = [...numbered('', dice.between(1, 2), 1000), ...dice.pick([[], [], someNames(dice, 1)])];
  const adding = (names: string[]): string => `${add} k ${names.map(item).join(' ')}`;
  return {
    setup: [adding(numbered('', size))],
    script: [adding(newcomers), ...dice.pick([[], [`${remove} k ${newcomers.join(' ')}`]])],
    probe: ['OBJECT ENCODING k'],
    stage: valueStage('k'),
    stageBeforeGuess: KEYSPACE_TABLE,
    question: {
      en: `\`k\` is ${holds.en.replace('#', String(size))}, and these commands add new ones. With the default settings, what is its encoding afterwards?`,
      zh: `\`k\` 是一个${holds.zh.replace('#', String(size))}，下面添加的都是新元素。默认配置下，执行之后它是什么编码？`,
    },
    options,
    why: {
      en: `${rule.en}. Past that it converts, and removing elements never converts it back.`,
      zh: `${rule.zh}。一旦越界就会转换，之后再删除元素也不会转回去。`,
    },
  };
};

export const searchPath: Generator = (dice, rehearse) => {
  const names = someNames(dice, 11).sort();
  const setup = [
    'CONFIG SET zset-max-listpack-entries 0',
    `ZADD board ${names.map((name, index) => `${(index + 1) * 10} ${name}`).join(' ')}`,
    TICK,
  ];
  const target = dice.between(7, 11);
  const script = [`ZRANK board ${names[target - 1]}`];
  const landings = (seen: Seen): number[] =>
    seen
      .events('value', 'found')
      .at(-1)!
      .path.flatMap(({ followed, to }) => (followed ? [to!] : []));
  const route = (ranks: number[]): string => ranks.map((rank) => names[rank - 1]).join(' → ');

  // The four routes differ in two nodes, in every combination, so that none stands out.
  const real = landings(rehearse([...setup, ...script]));
  const ranks = Array.from({ length: target }, (_, index) => index + 1);
  const toggled = (nodes: number[]): number[] =>
    ranks.filter((rank) => real.includes(rank) !== nodes.includes(rank));
  const [first, second] = dice.shuffled(ranks.slice(0, -1));
  return {
    setup,
    script,
    answer: (seen) => route(landings(seen)),
    stage: valueStage('board'),
    question: {
      en: 'Look at the skiplist. Starting from its header, which nodes does this search land on?',
      zh: '看图中的跳表。从头节点出发，这次查找依次落在哪些节点上？',
    },
    options: [[first], [second], [first, second]].map(toggled).map(route),
    why: {
      en: 'The search starts on the highest level. It follows a link whenever that does not pass the target, and otherwise drops one level.',
      zh: '查找从最高层开始：只要下一个节点没有越过目标就向右走，否则下降一层。',
    },
  };
};
