import { inBinary, KEYSPACE, KEYSPACE_TABLE, numbered, setKeys, TICK } from '../../kit';
import { type Generator, someNames } from './draft';

const stage = { ...KEYSPACE_TABLE, pinned: true };

export const chainWalk: Generator = (dice, rehearse) => {
  const size = 8;
  const names = someNames(dice);
  const present = names.slice(0, size - 1);
  const setup = [setKeys(present), TICK];
  const { runtime } = rehearse([]).server;
  const bucketOf = (key: string): number => runtime.hash(key) % size;
  const crowdAround = (key: string): number =>
    present.filter((other) => bucketOf(other) === bucketOf(key)).length;
  const wanted = dice.pick(present.toSorted((a, b) => crowdAround(b) - crowdAround(a)).slice(0, 3));
  const strangers = names.slice(present.length);
  const colliding = strangers.filter((key) => bucketOf(key) === bucketOf(wanted));
  const newcomer = dice.pick([...colliding, strangers[0]]);
  return {
    setup,
    script: [`SET ${newcomer} 7`, `GET ${wanted}`],
    answer: (seen) => seen.events('dict', 'find').at(-1)!.compared,
    stage,
    question: {
      en: `Look at the table. The hash of \`${newcomer}\` ends in \`${inBinary(runtime.hash(newcomer), 6)}\`. How many keys does the \`GET\` compare, counting the one that matches?`,
      zh: `看图中的哈希表。\`${newcomer}\` 的哈希值以 \`${inBinary(runtime.hash(newcomer), 6)}\` 结尾。算上命中的那一次，这条 \`GET\` 要比较几个键？`,
    },
    why: {
      en: `With ${size} buckets the last three bits count, so \`${newcomer}\` joins bucket ${bucketOf(newcomer)}, at the head of its chain. The lookup walks bucket ${bucketOf(wanted)} from the head.`,
      zh: `${size} 个桶只看最低三位，所以 \`${newcomer}\` 进入 ${bucketOf(newcomer)} 号桶，插在链表头部。查找则从 ${bucketOf(wanted)} 号桶的表头开始逐个比较。`,
    },
  };
};

export const bucketAfterRehash: Generator = (dice, rehearse) => {
  const bits = dice.between(2, 4);
  const [newcomer, ...present] = someNames(dice, 2 ** bits + 1);
  const key = dice.pick(present);
  const hash = rehearse([]).server.runtime.hash(key);
  return {
    setup: [setKeys(present), TICK],
    script: [`SET ${newcomer} 1`, TICK],
    probe: [`GET ${key}`],
    answer: (seen) => seen.events('dict', 'find').at(-1)!.found!.bucket,
    stage,
    question: {
      en: `The table has ${present.length} buckets and ${present.length} keys. The hash of \`${key}\` ends in \`${inBinary(hash, 8)}\`. Which bucket is it in afterwards?`,
      zh: `哈希表有 ${present.length} 个桶、${present.length} 个键，\`${key}\` 的哈希值以 \`${inBinary(hash, 8)}\` 结尾。执行之后，它在几号桶？`,
    },
    why: {
      en: `One more key doubles a full table, and cron finishes the rehash. The mask now takes ${bits + 1} bits: \`${inBinary(hash, bits + 1)}\`. So a key either keeps its bucket number or moves up by ${present.length}.`,
      zh: `表已满，再加一个键就扩容一倍，cron 随后完成 rehash。掩码现在取 ${bits + 1} 位：\`${inBinary(hash, bits + 1)}\`。所以一个键要么桶号不变，要么加上 ${present.length}。`,
    },
  };
};

export const sizeAfterCron: Generator = (dice) => {
  const size = dice.pick([64, 128, 256]);
  const left = dice.between(2, Math.ceil(size / 7));
  const keys = numbered('k', size);
  return {
    setup: [setKeys(keys), TICK, `DEL ${keys.slice(left).join(' ')}`],
    script: [TICK],
    answer: ({ db }) => db.keys.table.size,
    stage,
    question: {
      en: `Deletions have left ${left} keys in a table of ${size} buckets. How many buckets has it once cron has dealt with it?`,
      zh: `大量删除之后，${size} 个桶的哈希表里只剩 ${left} 个键。cron 处理完之后，它有多少个桶？`,
    },
    why: {
      en: `The table is ${Math.floor((left * 100) / size)}% full. Cron shrinks it only below 10%, to the smallest power of two that holds the keys, and never below 4.`,
      zh: `现在的填充率是 ${Math.floor((left * 100) / size)}%。只有低于 10% 时 cron 才会缩容，缩到能装下这些键的最小的 2 的幂，最小为 4。`,
    },
  };
};

export const nextCursor: Generator = (dice, rehearse) => {
  const bits = dice.between(3, 4);
  const size = 2 ** bits;
  const keys = someNames(dice, size - 1);
  // A call that starts at an empty bucket would go on to further ones.
  const cursor = rehearse([]).server.runtime.hash(dice.pick(keys)) % size;
  return {
    setup: [setKeys(keys), TICK],
    script: [`SCAN ${cursor} COUNT 1`],
    answer: (seen) => seen.events('scan', 'reply')[0].cursor,
    stage: { view: 'scan', subject: KEYSPACE, pinned: true },
    stageBeforeGuess: stage,
    question: {
      en: `The table has ${size} buckets, and this call visits just one of them. Which cursor does it return?`,
      zh: `哈希表有 ${size} 个桶，这次调用只访问其中一个。它返回的游标是多少？`,
    },
    why: {
      en: `${cursor} is \`${inBinary(cursor, bits)}\`. The cursor counts from the other end: add 1 to the highest bit and carry to the right. A carry out of the last bit gives 0, the end of the scan.`,
      zh: `${cursor} 的二进制是 \`${inBinary(cursor, bits)}\`。游标是反着加的：在最高位加 1，向右进位。进位溢出就回到 0，表示遍历结束。`,
    },
  };
};
