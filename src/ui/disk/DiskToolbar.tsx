import { type ReactNode, useState } from 'react';
import type { DiskPicture } from '../../engine/world/disk/picture';
import type { NodePicture } from '../../engine/world/network/picture';
import { DiskFileButtons } from '../files/DiskFileButtons';
import { defineMessages, formatDuration, useLanguage, useMessages } from '../i18n';
import { CONTROLS } from '../network/controls-text';
import { useMakeMove } from '../network/use-network';
import { useSession } from '../state/hooks';
import { command } from '../views/kit';
import { Button } from '../widgets/Button';
import { Select } from '../widgets/Select';
import styles from './Disk.module.css';

const messages = defineMessages({
  en: {
    aof: 'AOF',
    off: 'off',
    fsync: 'fsync takes',
    full: 'Disk full',
    tear: 'Torn write',
    tearHint: 'A power cut leaves half of the oldest unsynced write on the disk',
  },
  zh: {
    aof: 'AOF',
    off: '关闭',
    fsync: 'fsync 耗时',
    full: '磁盘已满',
    tear: '写到一半',
    tearHint: '断电时，最早一次未刷盘的写入有一半留在了磁盘上',
  },
});

const POLICIES = ['always', 'everysec', 'no'];
const FSYNC_CHOICES_MS = [1, 10, 200, 5000];
const WRITE_EVERY_MS = 50;
const HALF = 0.5;

/** It goes into redis.conf too, or the next start would ignore the AOF. */
export function switchingAof(policy: string): string[] {
  return [
    policy === '' ? 'CONFIG SET appendonly no' : `CONFIG SET appendfsync ${policy} appendonly yes`,
    'CONFIG REWRITE',
  ];
}

interface DiskToolbarProps {
  picture: DiskPicture;
  node: NodePicture;
  isWriting: boolean;
  /** Commands go through the first console, which may be on another node. */
  hasConsole: boolean;
}

export function DiskToolbar({
  picture,
  node: { number: node, state },
  isWriting,
  hasConsole,
}: DiskToolbarProps): ReactNode {
  const text = useMessages(messages);
  const controls = useMessages(CONTROLS);
  const language = useLanguage();
  const session = useSession();
  const make = useMakeMove();
  const [tears, setTears] = useState(false);
  const { persistence, isFull } = picture;
  const fsyncMs = picture.fsyncMicros / 1000;
  const takesCommands = hasConsole && state === 'up';
  const run = (...lines: string[]): void => void session.run(lines.map(command));

  const switchOf = (kind: 'shutdown' | 'kill' | 'cut-power' | 'restart', isEnabled: boolean): ReactNode => (
    <Button
      variant={kind === 'restart' && isEnabled ? 'primary' : 'plain'}
      title={controls[kind][1]}
      aria-disabled={!isEnabled}
      onClick={() =>
        isEnabled && void make(kind === 'cut-power' && tears ? { kind, node, tear: HALF } : { kind, node })
      }
    >
      {controls[kind][0]}
    </Button>
  );

  return (
    <div className={styles.toolbar}>
      <div>
        {switchOf('shutdown', state === 'up')}
        {switchOf('kill', persistence !== null)}
        {switchOf('cut-power', state !== 'off')}
        {switchOf('restart', persistence === null)}
        <label title={text.tearHint}>
          <input type="checkbox" checked={tears} onChange={() => setTears(!tears)} /> {text.tear}
        </label>
      </div>
      <div>
        <Button
          title={controls.writerHint}
          onClick={() =>
            void make(
              isWriting
                ? { kind: 'stop-writer' }
                : { kind: 'start-writer', everyMs: WRITE_EVERY_MS, node, routing: 'direct' },
            )
          }
        >
          {isWriting ? controls.stopWriter : controls.startWriter}
        </Button>
        {['BGSAVE', 'BGREWRITEAOF'].map((line) => (
          <Button key={line} disabled={!takesCommands} onClick={() => run(line)}>
            {line}
          </Button>
        ))}
        <label>
          {text.aof}
          <Select
            disabled={!takesCommands}
            value={persistence && persistence.aof.state !== 'off' ? persistence.aof.policy : ''}
            onChange={(event) => run(...switchingAof(event.target.value))}
          >
            <option value="">{persistence ? text.off : '–'}</option>
            {POLICIES.map((policy) => (
              <option key={policy}>{policy}</option>
            ))}
          </Select>
        </label>
      </div>
      <div>
        <label>
          {text.fsync}
          <Select
            value={fsyncMs}
            onChange={(event) => void make({ kind: 'set-disk', node, fsyncMs: Number(event.target.value) })}
          >
            {[...new Set([...FSYNC_CHOICES_MS, fsyncMs])].map((ms) => (
              <option key={ms} value={ms}>
                {formatDuration(ms, language)}
              </option>
            ))}
          </Select>
        </label>
        <label>
          <input
            type="checkbox"
            checked={isFull}
            onChange={() => void make({ kind: 'set-disk', node, isFull: !isFull })}
          />{' '}
          {text.full}
        </label>
      </div>
      <DiskFileButtons />
    </div>
  );
}
