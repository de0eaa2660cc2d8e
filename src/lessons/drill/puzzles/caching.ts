import { advance, KEY_LIST, numbered } from '../../kit';
import { type Generator, valueStage } from './draft';

export const bloomCandidates: Generator = (dice) => {
  const offsets = dice.shuffled(Array.from({ length: 16 }, (_, offset) => offset));
  const [ones, zeros] = [offsets.slice(0, 5), offsets.slice(5)];
  const passing = dice.between(0, 3);
  const pairs = dice.shuffled(
    [0, 1, 2].map((index) => [ones[index], index < passing ? ones[index + 2] : zeros[index]]),
  );
  const listed = pairs.map((pair) => `(${dice.shuffled(pair).join(', ')})`).join(' ');
  return {
    script: dice.shuffled(ones).map((offset) => `SETBIT bloom ${offset} 1`),
    probe: pairs.map((pair) => `BITFIELD_RO bloom ${pair.map((offset) => `GET u1 ${offset}`).join(' ')}`),
    answer: (seen) => seen.replies.slice(-pairs.length).filter((bits) => String(bits) === '1,1').length,
    stage: valueStage('bloom'),
    question: {
      en: `This Bloom filter has two hashes. Three made-up ids hash to \`${listed}\`. How many of them get through to the database?`,
      zh: `这个布隆过滤器有两个哈希函数。三个假 id 的哈希位置分别是 \`${listed}\`，其中有几个会被放行？`,
    },
    why: {
      en: 'An id gets through only if all of its bits are 1, whichever ids set them. A single 0 stops it.',
      zh: '一个 id 的每一位都是 1 才会被放行，不管这些位是谁置的；只要有一位是 0 就会被拦下。',
    },
  };
};

export const jitteredMisses: Generator = (dice) => {
  const keys = numbered('product:', 5, 1);
  return {
    script: [
      ...keys.map((key) => `SET ${key} page EX ${60 + 2 * dice.below(10)}`),
      advance((61 + 2 * dice.below(9)) * 1000),
    ],
    probe: [`MGET ${keys.join(' ')}`],
    answer: (seen) => seen.printed().split('(nil)').length - 1,
    stage: KEY_LIST,
    question: {
      en: 'These products were cached together, with jitter. Each is now read once. How many reads go to the database?',
      zh: '这些商品是同时写入缓存的，TTL 加了随机值。现在每件各读一次，有几次会打到数据库？',
    },
    why: {
      en: 'Only the keys whose own TTL has passed are misses. Without the jitter, all five would have been.',
      zh: '只有自己的 TTL 已经到期的键才会未命中。如果不加随机值，五个会全部未命中。',
    },
  };
};
