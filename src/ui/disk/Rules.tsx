import type { ReactNode } from 'react';
import type { AofPicture, PersistencePicture } from '../../engine/world/disk/picture';
import {
  defineMessages,
  formatByteSize,
  formatDuration,
  formatNumber,
  plural,
  useLanguage,
  useMessages,
} from '../i18n';
import styles from './Disk.module.css';
import { spellText } from './pieces';

const messages = defineMessages({
  en: {
    neverSaves: 'No save points and no AOF: only SAVE and BGSAVE write anything.',
    savePoints: 'Save points',
    changes: (count: number) => plural(count, 'change'),
    reached: 'reached',
    aofSize: (size: string, limit: string | null) =>
      `The AOF takes ${size}${limit ? `, and is rewritten at ${limit}` : ''}.`,
    starting: 'The AOF counts only once its first base is written.',
    buffered: 'Answered, but still in the buffer, beginning with:',
  },
  zh: {
    neverSaves: '没有保存规则，也没开 AOF：只有 SAVE 和 BGSAVE 会写文件。',
    savePoints: '保存规则',
    changes: (count) => `${formatNumber(count)} 次修改`,
    reached: '已满足',
    aofSize: (size, limit) => `AOF 共 ${size}${limit ? `，到 ${limit} 时自动重写` : ''}。`,
    starting: '第一个基础文件写完之后，AOF 才算生效。',
    buffered: '已经回复、却还留在缓冲区的命令，开头几条是：',
  },
});

function Condition({ label, value, max }: { label: string; value: number; max: number }): ReactNode {
  const text = useMessages(messages);
  return (
    <label>
      {label}{' '}
      {value >= max && (
        <b role="img" aria-label={text.reached}>
          ✓
        </b>
      )}
      <progress value={value} max={max} />
    </label>
  );
}

/** Cron saves once both bars of any pair are full. */
function SavePoints({ savePoints, secondsSinceSave, changesSinceSave }: PersistencePicture): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  return (
    <div className={styles.savePoints} role="group" aria-label={text.savePoints}>
      <span>{text.savePoints}</span>
      {savePoints.map(({ seconds, changes }, index) => (
        <div key={index}>
          <Condition
            label={formatDuration(seconds * 1000, language)}
            value={secondsSinceSave}
            max={seconds}
          />
          <Condition label={text.changes(changes)} value={changesSinceSave} max={changes} />
        </div>
      ))}
    </div>
  );
}

function Log({ bytes, rewriteAtBytes, buffer }: AofPicture): ReactNode {
  const text = useMessages(messages);
  return (
    <>
      <p className={styles.hint}>
        {text.aofSize(formatByteSize(bytes), rewriteAtBytes === null ? null : formatByteSize(rewriteAtBytes))}
      </p>
      {buffer.length > 0 && (
        <p className={styles.buffer} data-meaning="new">
          {text.buffered}
          {buffer.map((command, index) => (
            <code key={index}>{spellText(command)}</code>
          ))}
        </p>
      )}
    </>
  );
}

/** What will make the server write to its disk next. */
export function Rules({ persistence }: { persistence: PersistencePicture }): ReactNode {
  const text = useMessages(messages);
  const { aof, savePoints, child } = persistence;
  if (aof.state === 'on') return <Log {...aof} />;
  // No save point acts while there is a child, whose pages need the room.
  if (aof.state === 'off' && savePoints.length > 0)
    return child?.isReaped !== false && <SavePoints {...persistence} />;
  return <p className={styles.hint}>{aof.state === 'off' ? text.neverSaves : text.starting}</p>;
}
