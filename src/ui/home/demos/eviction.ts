import type { Action } from '../../../engine/world/action';
import { code, command, rich } from '../../views/kit';
import { type Demo, inOrder } from './demo';

const VALUE_BYTES = 16_000;

/** Makes a value of the same size as the others, without printing it in the console. */
function write(key: string): Action {
  return command(`SETRANGE ${key} ${VALUE_BYTES - 1} x`);
}

export const evictionDemo: Demo = {
  world: {
    seed: 240,
    view: 'eviction',
    setup: [
      command('CONFIG SET maxmemory-policy allkeys-lru'),
      { kind: 'fill', prefix: 'img:', count: 14, valueBytes: VALUE_BYTES, gapMs: 5000 },
    ],
  },
  beats: [
    {
      say: {
        en: rich`These keys were written five seconds apart. Set ${code('maxmemory')} just above what they use, then write one more.`,
        zh: rich`这些键每隔 5 秒写入一个。把 ${code('maxmemory')} 设得刚好够用，再多写一个键。`,
      },
      play: async (world) => {
        const { picture } = await world.inspect({ view: 'eviction', subject: { kind: 'keyspace', db: 0 } });
        await world.run(command(`CONFIG SET maxmemory ${picture!.usedBytes + VALUE_BYTES / 2}`));
        await world.run(write('new:1'));
      },
    },
    {
      say: {
        en: 'The next command must make room first. Redis keeps no LRU list: it samples five keys and evicts the idlest that it has seen.',
        zh: '下一条命令执行前必须先腾出内存。Redis 并不维护 LRU 链表，只是抽样 5 个键，淘汰见过的键里空闲最久的。',
      },
      play: inOrder(write('new:2')),
    },
    {
      say: {
        en: 'The pool remembers good candidates from earlier samples, which brings the choice closer to exact LRU.',
        zh: '候选池会记住之前抽到的好候选，所以选出的键会更接近真正的 LRU。',
      },
      play: inOrder(write('new:3'), write('new:4')),
    },
  ],
};
