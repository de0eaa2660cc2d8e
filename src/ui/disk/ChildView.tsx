import type { CSSProperties, ReactNode } from 'react';
import type { ChildPicture, PagesPicture, PersistencePicture } from '../../engine/world/disk/picture';
import {
  defineMessages,
  formatByteSize,
  formatDuration,
  formatNumber,
  formatPercent,
  plural,
  useLanguage,
  useMessages,
} from '../i18n';
import { useSessionState } from '../state/hooks';
import { keyName, rich } from '../views/kit';
import styles from './Disk.module.css';

const messages = defineMessages({
  en: {
    title: { rdb: 'Child: snapshot', aof: 'Child: AOF rewrite', sockets: 'Child: snapshot for replicas' },
    outcomes: { ok: 'finished', failed: 'failed', killed: 'killed' },
    fork: (time: string, keys: number) =>
      `The fork stopped the server for ${time}. The child sees the ${plural(keys, 'key')} of that instant.`,
    waits: 'It waits while the clock is paused.',
    areas: { buckets: 'Hash table buckets', data: 'Keys and values' },
    copied: (copied: number, pages: number) => `${formatNumber(copied)} of ${plural(pages, 'page')} copied`,
    shared: 'shared',
    copy: 'copied on write',
    scale: (size: string) => `a square is ${size} (a model)`,
    firstWrite: (key: ReactNode) => rich`Writing ${key} made the kernel copy its page.`,
    laterWrite: (key: ReactNode) =>
      rich`The page of ${key} had been copied already, so this write cost nothing.`,
    held: (keys: number, buckets: number) =>
      `${plural(keys, 'key')} crowd into ${plural(buckets, 'bucket')}: the table does not grow while the child runs.`,
  },
  zh: {
    title: { rdb: '子进程：生成快照', aof: '子进程：重写 AOF', sockets: '子进程：给从节点发快照' },
    outcomes: { ok: '已完成', failed: '已失败', killed: '已被终止' },
    fork: (time, keys) => `fork 让服务器停了 ${time}。子进程看到的是那一刻的 ${formatNumber(keys)} 个键。`,
    waits: '时钟走起来，它才会继续。',
    areas: { buckets: '哈希表的桶', data: '键和值' },
    copied: (copied, pages) => `${formatNumber(pages)} 页中已复制 ${formatNumber(copied)} 页`,
    shared: '共享',
    copy: '写时已复制',
    scale: (size) => `每格 ${size}（模型）`,
    firstWrite: (key) => rich`写入 ${key} 时，内核复制了它所在的页。`,
    laterWrite: (key) => rich`${key} 所在的页已经复制过，这次写入没有额外开销。`,
    held: (keys, buckets) =>
      `${formatNumber(keys)} 个键挤在 ${formatNumber(buckets)} 个桶里：子进程运行期间，哈希表暂不扩容。`,
  },
});

/** Redis's own start-up memory is left out, as the model never writes to it. */
function Pages({ pages: { areas, pagesPerCell, pageBytes, latest } }: { pages: PagesPicture }): ReactNode {
  const text = useMessages(messages);
  return (
    <>
      {areas.map(({ name, pages, copiedByCell }) => {
        if (name === 'baseline') return null;
        const copied = copiedByCell.reduce((sum, count) => sum + count, 0);
        return (
          <div key={name}>
            <p className={styles.area}>
              {text.areas[name]}
              <span>
                {text.copied(copied, pages)} · {formatPercent(copied / pages)}
              </span>
            </p>
            <div className={styles.pages} aria-hidden>
              {copiedByCell.map((count, cell) => (
                <i
                  key={cell}
                  data-latest={latest?.area === name && latest.cell === cell}
                  style={
                    {
                      '--copied': count / Math.min(pagesPerCell, pages - cell * pagesPerCell),
                    } as CSSProperties
                  }
                />
              ))}
            </div>
          </div>
        );
      })}
      <p className={`${styles.pages} ${styles.hint}`}>
        <i /> {text.shared}
        <i style={{ '--copied': 1 } as CSSProperties} /> {text.copy} ·{' '}
        {text.scale(formatByteSize(pagesPerCell * pageBytes))}
      </p>
    </>
  );
}

interface ChildViewProps {
  child: ChildPicture;
  heldTables: PersistencePicture['heldTables'];
}

export function ChildView({ child, heldTables }: ChildViewProps): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  const isClockRunning = useSessionState(({ clockRunning }) => clockRunning);
  const { type, path, outcome, releasedBytes, totalBytes, pages } = child;
  const title = text.title[path === null ? 'sockets' : type];
  const { latest } = pages;
  return (
    <section className={styles.child} aria-label={title} data-ended={child.isReaped}>
      <header>
        <strong>{title}</strong>
        {(outcome ?? 'ok') === 'ok' && <progress aria-label={title} value={releasedBytes} max={totalBytes} />}
        <span>
          {outcome
            ? text.outcomes[outcome]
            : `${formatByteSize(releasedBytes)} / ${formatByteSize(totalBytes)}`}
        </span>
      </header>
      <p className={styles.hint}>
        {text.fork(formatDuration(child.forkMicros / 1000, language), child.keys)}{' '}
        {!outcome && !isClockRunning && text.waits}
      </p>
      {(!child.isReaped || pages.copied > 0) && <Pages pages={pages} />}
      {latest && !outcome && (
        <p>{text[latest.wasShared ? 'firstWrite' : 'laterWrite'](keyName(latest.key))}</p>
      )}
      {heldTables.map(({ db, keys, buckets }) => (
        <p key={db}>{text.held(keys, buckets)}</p>
      ))}
    </section>
  );
}
