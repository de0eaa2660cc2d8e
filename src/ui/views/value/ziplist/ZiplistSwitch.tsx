import type { ReactNode } from 'react';
import type { Subject } from '../../../../engine/frames/subject';
import { defineMessages, useMessages } from '../../../i18n';
import { Button, useWorld } from '../../kit';
import styles from '../diagram/diagram.module.css';

const messages = defineMessages({
  en: {
    show: 'Compare with a ziplist',
    hide: 'Hide the ziplist',
    tip: 'What Redis 6.2 and earlier would hold\nThe ziplist is given every edit that is made to this listpack. It changes nothing in Redis.',
  },
  zh: {
    show: '与 ziplist 对比',
    hide: '收起 ziplist',
    tip: 'Redis 6.2 及以前的存法\n这个 listpack 的每次改动都会同步做在 ziplist 上，对 Redis 本身没有影响。',
  },
});

export function ZiplistSwitch({ subject, isShown }: { subject: Subject; isShown: boolean }): ReactNode {
  const text = useMessages(messages);
  const { run } = useWorld();
  if (subject.kind !== 'value') return null;
  const flip = (): void =>
    void run([{ kind: 'ziplist', db: subject.db, key: subject.key, isShown: !isShown }]);
  return (
    <Button className={styles.action} data-tip={text.tip} onClick={flip}>
      {isShown ? text.hide : text.show}
    </Button>
  );
}
