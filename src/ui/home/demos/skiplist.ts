import { command } from '../../views/kit';
import { type Demo, inOrder } from './demo';

export const skiplistDemo: Demo = {
  world: {
    seed: 976,
    view: 'value',
    subject: { kind: 'value', db: 0, key: 'board' },
    setup: [
      command('CONFIG SET zset-max-listpack-entries 0'),
      command('ZADD board 10 ana 20 bo 30 cy 40 dee 50 eli 60 fay 70 gus 80 hal 90 ivy'),
      // Reads finish the rehash of the set's own dict, which would distract from the skiplist.
      command('ZMSCORE board ana bo cy dee eli fay gus hal ivy'),
    ],
  },
  beats: [
    {
      say: {
        en: 'A search starts on the top level and drops whenever the next hop would overshoot. The spans that it crosses add up to the rank.',
        zh: '查找从最高层开始，下一跳会越过目标就降一层。沿途的跨度（span）加起来就是排名。',
      },
      play: inOrder(command('ZRANK board hal')),
    },
    {
      say: {
        en: 'An insert searches in the same way, then draws its height: each further level has one chance in four. Nothing is rebalanced.',
        zh: '插入也先这样查找，再随机决定层数：每多一层的概率是 1/4，不需要任何再平衡。',
      },
      play: inOrder(command('ZADD board 35 max')),
    },
    {
      say: {
        en: 'Spans also lead straight to the nth member. (A set this small is normally a listpack; this demo lowered the threshold.)',
        zh: '靠跨度还能直接跳到第 n 名。（这么小的有序集合本来是 listpack，演示里调低了阈值。）',
      },
      play: inOrder(command('ZRANGE board 7 7')),
    },
  ],
};
