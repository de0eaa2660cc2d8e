import { code, command, rich } from '../../views/kit';
import { type Demo, inOrder } from './demo';

export const rehashDemo: Demo = {
  world: {
    seed: 1,
    view: 'dict',
    subject: { kind: 'keyspace', db: 0 },
    setup: [command('MSET ana 1 bo 2 cy 3 dee 4 eli 5 fay 6 gus 7 hal 8'), { kind: 'tick' }],
  },
  beats: [
    {
      say: {
        en: 'Eight keys in eight buckets: the table is full. The ninth key makes Redis allocate one twice the size. For now, both are in use.',
        zh: '8 个桶里有 8 个键，表满了。第 9 个键让 Redis 分配一张两倍大的新表，接下来两张表同时使用。',
      },
      play: inOrder(command('SET ivy 9')),
    },
    {
      say: {
        en: rich`Every lookup now carries one old bucket across, even a read. Watch ${code('rehashidx')} advance.`,
        zh: rich`此后每次查找都顺手搬走一个旧桶，读命令也不例外。注意 ${code('rehashidx')} 在前进。`,
      },
      play: inOrder(command('GET ana'), command('GET hal')),
    },
    {
      say: {
        en: 'With no commands coming, cron moves the rest and frees the old table.',
        zh: '没有命令进来时，由 cron 搬完剩下的桶，再释放旧表。',
      },
      play: inOrder({ kind: 'tick' }),
    },
  ],
};
