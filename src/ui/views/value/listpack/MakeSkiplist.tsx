import type { ReactNode } from 'react';
import type { Subject } from '../../../../engine/frames/subject';
import { defineMessages, useMessages } from '../../../i18n';
import { Button, command, useWorld } from '../../kit';
import styles from '../diagram/diagram.module.css';

/** Long enough to be nobody's own member. */
const VISITOR = 'rehash:temporary-member';

const messages = defineMessages({
  en: {
    label: 'Make it a skiplist',
    tip: 'Sets zset-max-listpack-entries to 0\nRedis converts only when a new member arrives, so this also adds one and removes it again. The set then stays a skiplist.',
  },
  zh: {
    label: '把它变成跳表',
    tip: '把 zset-max-listpack-entries 设为 0\nRedis 只在插入新成员时才转换编码，所以还会临时加入一个成员再删掉。之后它会一直是跳表。',
  },
});

export function MakeSkiplist({ subject }: { subject: Subject }): ReactNode {
  const text = useMessages(messages);
  const { run, offersExamples } = useWorld();
  if (subject.kind !== 'value' || !offersExamples) return null;
  const convert = (): Promise<void> =>
    run([
      command('CONFIG SET zset-max-listpack-entries 0'),
      { kind: 'command', argv: ['ZADD', subject.key, 'NX', '+inf', VISITOR] },
      { kind: 'command', argv: ['ZREM', subject.key, VISITOR] },
      { kind: 'command', argv: ['OBJECT', 'ENCODING', subject.key] },
    ]);
  return (
    <Button variant="primary" className={styles.action} data-tip={text.tip} onClick={() => void convert()}>
      {text.label}
    </Button>
  );
}
