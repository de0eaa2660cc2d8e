import type { Move } from '../../format';
import { advance, KEYSPACE_TABLE } from '../../kit';
import { cutPower, kill, restart, shutDown } from '../../network-kit';
import { LAST_REPLY, type Generator, someNames } from './draft';

const setting = (names: string[]): Move[] => names.map((name) => `SET ${name} 1`);

export const keysAfterRestart: Generator = (dice) => {
  const names = someNames(dice);
  const [saved, later] = [names.splice(0, dice.between(1, 3)), names.splice(0, dice.between(1, 2))];
  const stop = dice.pick([kill, cutPower, shutDown]);
  return {
    script: [
      ...setting(saved),
      'BGSAVE',
      ...setting(later),
      advance(2000),
      stop(1),
      restart(1),
      'SET new 1',
      'DBSIZE',
    ],
    stage: KEYSPACE_TABLE,
    question: {
      en: `The server has the default settings. ${LAST_REPLY.en}`,
      zh: `服务器使用默认配置。${LAST_REPLY.zh}`,
    },
    why: {
      en: '`BGSAVE` keeps only the keys that exist at its fork. A clean shutdown saves again, and a crash does not. One more key was added after the restart.',
      zh: '`BGSAVE` 只保存 fork 那一刻已有的键。正常关闭会再保存一次，宕机则不会。重启后又加了一个键。',
    },
  };
};

export const counterAfterCrash: Generator = (dice) => {
  const policy = dice.pick(['always', 'everysec', 'no']);
  const [first, second] = [dice.between(1, 9) * 10, dice.between(1, 9)];
  const crash = dice.pick([kill, cutPower, cutPower]);
  return {
    script: [
      restart(1, 'appendonly yes', `appendfsync ${policy}`),
      `INCRBY n ${first}`,
      advance(2500),
      `INCRBY n ${second}`,
      crash(1),
      restart(1),
      'INCRBY n 100',
    ],
    stage: KEYSPACE_TABLE,
    question: {
      en: `The crash comes straight after the reply before it, and before the next second begins. ${LAST_REPLY.en}`,
      zh: `宕机紧跟在上一条回复之后，这一秒还没结束。${LAST_REPLY.zh}`,
    },
    why: {
      en: 'A killed process loses nothing, as the page cache outlives it. A power cut keeps what was synced: all under `always`, all but the last second under `everysec`, and nothing this recent under `no`.',
      zh: '杀进程不丢数据，因为页缓存还在。断电只留下已刷盘的部分：`always` 全在，`everysec` 丢最后一秒，`no` 则连这几秒的都还没落盘。',
    },
  };
};
