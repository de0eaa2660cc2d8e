import type { ReactNode } from 'react';
import type { DiskPicture } from '../../engine/world/disk/picture';
import type { NodeState } from '../../engine/world/site/node';
import { defineMessages, formatByteSize, formatNumber, useMessages } from '../i18n';
import styles from './Disk.module.css';
import { Rules } from './Rules';

const messages = defineMessages({
  en: {
    title: 'The way to the disk',
    process: 'Redis',
    cache: 'Page cache',
    disk: 'Disk',
    inBuffer: 'in AOF buffer',
    unsaved: (count: number): string => (count === 1 ? 'unsaved change' : 'unsaved changes'),
    written: 'not synced',
    synced: 'synced',
    notRunning: 'not running',
    noPower: 'no power',
    fates: ['Lost in any crash', 'Lost in a power cut', 'Survives both'],
    writes: { aof: 'before replying', postponed: 'put off', rdb: 'in a save' },
    syncs: {
      always: 'before replying',
      everysec: 'each second',
      no: 'after 30 s',
      rdb: 'at its end',
      busy: 'under way',
    },
  },
  zh: {
    title: '数据落盘的路径',
    process: 'Redis 进程',
    cache: '页缓存',
    disk: '磁盘',
    inBuffer: '在 AOF 缓冲区',
    unsaved: () => '次修改未保存',
    written: '未刷盘',
    synced: '已落盘',
    notRunning: '未运行',
    noPower: '已断电',
    fates: ['进程一挂就丢', '断电就丢', '两种情况都不丢'],
    writes: { aof: '回复之前', postponed: '已推迟', rdb: '保存时' },
    syncs: { always: '回复之前', everysec: '每秒一次', no: '约 30 秒后', rdb: '保存完时', busy: '进行中' },
  },
});

function Stage(props: {
  name: string;
  amount: string | null;
  unit: string;
  fate: string;
  meaning?: string;
}): ReactNode {
  return (
    <div className={styles.stage} data-meaning={props.meaning} data-gone={props.amount === null}>
      <div>
        <span>{props.name}</span>
        <strong>{props.amount ?? '–'}</strong>
        <small>{props.unit}</small>
      </div>
      <small>{props.fate}</small>
    </div>
  );
}

function Arrow({ call, when, isBusy }: { call: string; when?: string; isBusy: boolean }): ReactNode {
  return (
    <div className={styles.arrow} data-busy={isBusy}>
      <code>{call}</code>
      <i />
      <small>{when}</small>
    </div>
  );
}

/** The three places where a write can be, and which kind of crash takes it from each. */
export function Stages({
  picture: { files, persistence },
  state,
}: {
  picture: DiskPicture;
  state: NodeState;
}): ReactNode {
  const text = useMessages(messages);
  const synced = files.reduce((sum, file) => sum + file.synced, 0);
  const cached = files.reduce((sum, file) => sum + file.written, 0) - synced;
  const isSyncing = files.some((file) => file.isSyncing);
  const aof = persistence?.aof.state === 'on' ? persistence.aof : null;
  const held = aof?.bufferedBytes ?? persistence?.changesSinceSave ?? 0;
  const [writes, syncs] = persistence
    ? [
        text.writes[aof ? (aof.isPostponed ? 'postponed' : 'aof') : 'rdb'],
        text.syncs[isSyncing ? 'busy' : (aof?.policy ?? 'rdb')],
      ]
    : [];

  return (
    <section aria-label={text.title}>
      <div className={styles.stages}>
        <Stage
          name={text.process}
          amount={persistence && (aof ? formatByteSize(held) : formatNumber(held))}
          unit={!persistence ? text.notRunning : aof ? text.inBuffer : text.unsaved(held)}
          fate={text.fates[0]}
          meaning={held > 0 ? 'new' : undefined}
        />
        <Arrow call="write" when={writes} isBusy={aof?.isPostponed ?? false} />
        <Stage
          name={text.cache}
          amount={state === 'off' ? null : formatByteSize(cached)}
          unit={state === 'off' ? text.noPower : text.written}
          fate={text.fates[1]}
          meaning={cached > 0 ? 'moving' : undefined}
        />
        <Arrow call="fsync" when={syncs} isBusy={isSyncing} />
        <Stage
          name={text.disk}
          amount={formatByteSize(synced)}
          unit={text.synced}
          fate={text.fates[2]}
          meaning={synced > 0 ? 'rest' : undefined}
        />
      </div>
      {persistence && <Rules persistence={persistence} />}
    </section>
  );
}
