import { code, command, rich } from '../../views/kit';
import { type Demo, inOrder } from './demo';

export const expiryDemo: Demo = {
  world: {
    seed: 1,
    view: 'expiry',
    setup: [
      command('DEBUG SET-ACTIVE-EXPIRE 0'),
      { kind: 'fill', prefix: 's:', count: 30, valueBytes: 16, ttlMs: 1000, jitterMs: 20_000 },
      { kind: 'advance', ms: 200 },
    ],
  },
  beats: [
    {
      say: {
        en: rich`A TTL is only a deadline in a second dict. No timer fires: with active expiry switched off, ${code('DBSIZE')} still counts the dead keys.`,
        zh: rich`TTL 只是记在另一个字典里的截止时间，并没有定时器。关掉定期删除后，${code('DBSIZE')} 仍然算上已过期的键。`,
      },
      play: inOrder(command('SET otp 4821 EX 5'), { kind: 'advance', ms: 12_000 }, command('DBSIZE')),
    },
    {
      say: {
        en: 'Lazy expiry: the command that meets a dead key deletes it, and answers as if it had never been there.',
        zh: '惰性删除：哪条命令碰到过期的键，就由它当场删除，然后按键不存在来回复。',
      },
      play: inOrder(command('GET otp')),
    },
    {
      say: {
        en: 'Active expiry: cron samples about 20 deadlines, deletes the dead, and goes again while more than 10% were dead.',
        zh: '定期删除：cron 每轮抽查约 20 个键，删掉过期的；过期比例超过 10% 就再来一轮。',
      },
      play: inOrder(command('DEBUG SET-ACTIVE-EXPIRE 1'), { kind: 'tick' }),
    },
  ],
};
