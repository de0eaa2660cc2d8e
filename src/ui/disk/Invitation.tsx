import type { ReactNode } from 'react';
import type { Action } from '../../engine/world/action';
import { defineMessages, useMessages } from '../i18n';
import styles from '../network/Network.module.css';
import { useSession } from '../state/hooks';
import { command } from '../views/kit';
import { switchingAof } from './DiskToolbar';

const messages = defineMessages({
  en: {
    empty: 'There are no files yet, so a crash now would lose everything.',
    examples: {
      snapshot: ['Read a snapshot', 'Save three keys, and see what each byte of dump.rdb means.'],
      fork: ['Write during BGSAVE', 'A slowed-down child saves 3,000 keys while 40 of them change.'],
      log: ['Log every write', 'Turn on the AOF and start an application. Then cut the power.'],
    },
  },
  zh: {
    empty: '还没有任何文件，现在宕机的话什么都留不下。',
    examples: {
      snapshot: ['读一份快照', '保存三个键，看看 dump.rdb 里每个字节的含义。'],
      fork: ['BGSAVE 期间写入', '放慢的子进程保存 3,000 个键，其间有 40 个被修改。'],
      log: ['记录每次写入', '开启 AOF，让应用持续写入，然后试试断电。'],
    },
  },
});

const pageKeys = (count: number): Action => ({ kind: 'fill', prefix: 'page:', count, valueBytes: 200 });

function examplesOn(node: number): Record<keyof (typeof messages)['en']['examples'], Action[]> {
  return {
    snapshot: ['SET visits 42', 'SET code 1234 EX 600', 'HSET user:1 name Ana', 'SAVE'].map(command),
    fork: [
      pageKeys(3000),
      ...['CONFIG SET rdb-key-save-delay 3000', 'BGSAVE', 'CONFIG SET rdb-key-save-delay 0'].map(command),
      pageKeys(40),
    ],
    log: [
      ...switchingAof('everysec').map(command),
      { kind: 'network', move: { kind: 'start-writer', everyMs: 100, node, routing: 'direct' } },
      { kind: 'advance', ms: 1500 },
    ],
  };
}

export function Invitation({ node, hasExamples }: { node: number; hasExamples: boolean }): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const examples = hasExamples ? Object.entries(examplesOn(node)) : [];
  return (
    <div className={styles.invitation}>
      <p>{text.empty}</p>
      {examples.map(([name, actions]) => {
        const [title, hint] = text.examples[name as keyof typeof text.examples];
        return (
          <button key={name} onClick={() => void session.run(actions)}>
            <strong>{title}</strong>
            {hint}
          </button>
        );
      })}
    </div>
  );
}
