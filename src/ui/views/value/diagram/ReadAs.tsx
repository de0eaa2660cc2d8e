import type { ReactNode } from 'react';
import type { Subject } from '../../../../engine/frames/subject';
import { defineMessages, useMessages } from '../../../i18n';
import { Button, useWorld } from '../../kit';
import styles from './diagram.module.css';

const COMMANDS = {
  string: 'STRLEN',
  zset: 'ZCARD',
  bitmap: 'BITCOUNT',
  hyperloglog: 'PFCOUNT',
  geo: 'GEOPOS',
};

const messages = defineMessages({
  en: {
    string: 'Show as a string',
    zset: 'Show as a sorted set',
    bitmap: 'Show as bits',
    hyperloglog: 'Show the registers',
    geo: 'Show on a map',
    tip: (command: string) =>
      `Runs ${command}\nRedis has no bitmap, HyperLogLog or geo type. The picture follows the last command that used the key.`,
  },
  zh: {
    string: '按字符串查看',
    zset: '按有序集合查看',
    bitmap: '按位查看',
    hyperloglog: '查看寄存器',
    geo: '在地图上查看',
    tip: (command) =>
      `执行 ${command}\nRedis 里没有位图、HyperLogLog 或 GEO 这些类型。画面跟随最近一条用到这个键的命令。`,
  },
});

/** Switches between a value's pictures by reading it with a command of the other kind. */
export function ReadAs({ subject, as }: { subject: Subject; as: keyof typeof COMMANDS }): ReactNode {
  const text = useMessages(messages);
  const { run } = useWorld();
  if (subject.kind !== 'value') return null;
  return (
    <Button
      className={styles.action}
      data-tip={text.tip(COMMANDS[as])}
      onClick={() => void run([{ kind: 'command', argv: [COMMANDS[as], subject.key] }])}
    >
      {text[as]}
    </Button>
  );
}

/** Offers the map for scores that could be geohashes: whole numbers, larger than a timestamp in milliseconds. */
export function OfferMap({ subject, scores }: { subject: Subject; scores: number[] }): ReactNode {
  const mayBePlaces = scores.some((score) => Number.isSafeInteger(score) && score > 2 ** 43);
  return mayBePlaces && <ReadAs subject={subject} as="geo" />;
}
