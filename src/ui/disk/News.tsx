import type { ReactNode } from 'react';
import type { PersistencePicture } from '../../engine/world/disk/picture';
import type { EventPicture, NodePicture } from '../../engine/world/network/picture';
import { defineMessages, useLanguage, useMessages } from '../i18n';
import { part } from '../network/parts/persistence';
import { code, displayBytes, rich } from '../views/kit';
import styles from './Disk.module.css';

const messages = defineMessages({
  en: {
    down: 'The process is gone, and its memory with it. What it wrote is still with the kernel. Start it to see what it finds.',
    off: 'The power is off. Only what had reached the disk is left. Start the server to see what is missing.',
    refused: (error: string) => rich`Redis refused to start: ${code(error)}`,
    barred: 'Writes are refused with MISCONF until Redis can use the disk again.',
    unconfigured:
      'The AOF is on in this process only, so the next start will ignore it. CONFIG REWRITE makes it last.',
  },
  zh: {
    down: '进程已退出，内存里的数据随之消失；写过的内容还在内核手里。启动它，看看能恢复什么。',
    off: '机器断电了，只剩下已经落盘的内容。启动服务器，看看少了什么。',
    refused: (error) => rich`Redis 拒绝启动：${code(error)}`,
    barred: '在磁盘恢复可用之前，写命令都会收到 MISCONF 错误。',
    unconfigured: 'AOF 只在当前进程里开着，下次启动不会加载它。执行 CONFIG REWRITE 才能保留这项配置。',
  },
});

interface NewsProps {
  node: NodePicture;
  persistence: PersistencePicture | null;
  events: EventPicture[];
}

function isAofConfigured({ directives }: NodePicture): boolean {
  return directives.findLast(([name]) => name.toLowerCase() === 'appendonly')?.[1].toLowerCase() === 'yes';
}

/** The node's latest event, or those of its start if that was the latest. A crash makes older ones stale. */
function latestOf(events: EventPicture[], node: number): EventPicture[] {
  const own = events.filter((event) => event.node === node && /^(process|persistence)$/.test(event.source));
  if (own.at(-1)?.kind !== 'started') return own.slice(-1).filter(({ source }) => source === 'persistence');
  return own.slice(own.slice(0, -1).findLastIndex(({ source }) => source === 'process') + 1, -1);
}

/** What has just happened to this node's data, and what is wrong. */
export function News({ node, persistence, events }: NewsProps): ReactNode {
  const text = useMessages(messages);
  const sentences = part.sentences[useLanguage()];
  const isFleeting = persistence !== null && persistence.aof.state !== 'off' && !isAofConfigured(node);
  return (
    <div role="status" className={styles.news}>
      {persistence === null && node.startupError !== null && (
        <p data-trouble>{text.refused(displayBytes(node.startupError))}</p>
      )}
      {persistence === null && node.startupError === null && (
        <p>{text[node.state === 'off' ? 'off' : 'down']}</p>
      )}
      {persistence !== null &&
        latestOf(events, node.number).map(({ index, kind, details }) => (
          <p key={index}>{sentences[kind]?.(details, 'Redis')}</p>
        ))}
      {persistence?.diskError && <p data-trouble>{text.barred}</p>}
      {isFleeting && <p data-trouble>{text.unconfigured}</p>}
    </div>
  );
}
