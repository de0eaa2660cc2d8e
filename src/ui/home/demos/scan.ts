import type { Reply } from '../../../engine/protocol/reply';
import { code, command, rich } from '../../views/kit';
import { type Demo, type DemoWorld, inOrder } from './demo';

/** Goes on from wherever the iteration has got to, as a client would, for this many calls or to its end. */
async function scan(world: DemoWorld, calls: number): Promise<void> {
  const { picture } = await world.inspect({ view: 'scan', subject: { kind: 'keyspace', db: 0 } });
  let cursor = String(picture?.cursor ?? 0);
  for (let call = 0; call < calls; call++) {
    const { deliveries } = await world.run(command(`SCAN ${cursor} COUNT 1`));
    cursor = (deliveries[0].reply as Reply[])[0] as string;
    if (cursor === '0') return;
  }
}

export const scanDemo: Demo = {
  world: {
    seed: 1,
    view: 'scan',
    subject: { kind: 'keyspace', db: 0 },
    setup: [command('MSET al 1 ana 2 bo 3 cy 4 dee 5 fay 6 pat 7 sam 8'), { kind: 'tick' }],
  },
  beats: [
    {
      say: {
        en: rich`The cursor is a bucket number that counts with its bits reversed, so the buckets come in the order ${code('0 4 2 6 1 5 3 7')}.`,
        zh: rich`游标就是桶的编号，只不过从高位开始进位，所以访问顺序是 ${code('0 4 2 6 1 5 3 7')}。`,
      },
      play: (world) => scan(world, 4),
    },
    {
      say: {
        en: 'Now the table doubles in mid-scan. Each visited bucket splits into two, and both are already behind the cursor.',
        zh: '扫到一半，表扩容了。访问过的桶一分为二，而这两个桶都已经排在游标之前。',
      },
      play: inOrder(command('SET tom 9'), { kind: 'tick' }),
    },
    {
      say: {
        en: 'So the same cursor goes on in the larger table, and misses no key that was there all along.',
        zh: '所以同一个游标能在新表上接着扫，从头到尾都存在的键一个也不会漏。',
      },
      play: (world) => scan(world, Infinity),
    },
  ],
};
