import type { ReactNode } from 'react';
import type { FileState } from '../../engine/world/disk/simulated-disk';
import { defineMessages, formatByteSize, useMessages } from '../i18n';
import { displayBytes } from '../views/kit';
import styles from './Files.module.css';

const messages = defineMessages({
  en: {
    files: 'Files',
    kinds: {
      temporary: 'temporary',
      manifest: 'manifest',
      base: 'base',
      increment: 'increment',
      snapshot: 'snapshot',
    },
    unsynced: (size: string) => `${size} not synced`,
  },
  zh: {
    files: '文件',
    kinds: {
      temporary: '临时文件',
      manifest: '清单',
      base: '基础文件',
      increment: '增量文件',
      snapshot: '快照',
    },
    unsynced: (size) => `${size} 未落盘`,
  },
});

const KINDS = [
  [/^temp-/, 'temporary'],
  [/\.manifest$/, 'manifest'],
  [/\.incr\.aof$/, 'increment'],
  [/\.base\.|\.aof$/, 'base'],
  [/\.rdb$/, 'snapshot'],
] as const;

interface FileListProps {
  files: FileState[];
  opened: string | undefined;
  onOpen(path: string): void;
}

/** Each bar is to the scale of the largest file. */
export function FileList({ files, opened, onOpen }: FileListProps): ReactNode {
  const text = useMessages(messages);
  const largest = Math.max(1, ...files.map(({ written }) => written));
  return (
    <div className={styles.files} role="group" aria-label={text.files}>
      {files.map(({ path, written, synced }) => {
        const name = displayBytes(path.slice(path.lastIndexOf('/') + 1));
        const kind = KINDS.find(([pattern]) => pattern.test(name))?.[1];
        return (
          <button
            key={path}
            title={displayBytes(path)}
            aria-pressed={path === opened}
            onClick={() => onOpen(path)}
          >
            <code>{name}</code>
            <small>{kind && text.kinds[kind]}</small>
            <span className={styles.bar}>
              <i data-meaning="rest" style={{ width: `${(synced / largest) * 100}%` }} />
              <i data-meaning="moving" style={{ width: `${((written - synced) / largest) * 100}%` }} />
            </span>
            <span className={styles.size}>
              {formatByteSize(written)}
              {written > synced && (
                <span className="visually-hidden">, {text.unsynced(formatByteSize(written - synced))}</span>
              )}
            </span>
          </button>
        );
      })}
    </div>
  );
}
