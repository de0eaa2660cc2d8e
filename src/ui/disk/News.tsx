import type { ReactNode } from 'react';
import type { PersistencePicture } from '../../engine/world/disk/picture';
import type { EventPicture, NetworkPicture, NodePicture } from '../../engine/world/network/picture';
import { defineMessages, useLanguage, useMessages } from '../i18n';
import { part } from '../network/parts/persistence';
import { code, displayBytes, rich } from '../views/kit';
import styles from './Disk.module.css';

const messages = defineMessages({
  en: {
    down: 'The process is gone, and its memory with it. What it wrote is still with the kernel. Start it to see what it finds.',
    exited: 'The server has exited. Start it to see what it finds on the disk.',
    off: 'The power is off. Only what had reached the disk is left. Start the server to see what is missing.',
    refused: (error: string) => rich`Redis refused to start: ${code(error)}`,
    empty: {
      aof: 'Redis found nothing in an AOF, and started empty. With the AOF on, it does not look at dump.rdb.',
      rdb: 'Redis found no snapshot, and started empty.',
    },
    survived: 'Every write that the last process acknowledged is still there.',
    lostNoMore: 'This restart lost nothing more.',
    staysUp: 'Redis refused to shut down, as it could not make its data safe. The server log says why.',
    barred: 'Writes are refused with MISCONF until Redis can use the disk again.',
    unconfigured:
      'The AOF is on in this process only, so the next start will ignore it. CONFIG REWRITE makes it last.',
  },
  zh: {
    down: '进程已退出，内存里的数据随之消失；写过的内容还在内核手里。启动它，看看能恢复什么。',
    exited: '服务器已经退出。启动它，看看能从磁盘恢复什么。',
    off: '机器断电了，只剩下已经落盘的内容。启动服务器，看看少了什么。',
    refused: (error) => rich`Redis 拒绝启动：${code(error)}`,
    empty: {
      aof: 'Redis 没有可加载的 AOF，以空数据启动。开启 AOF 时，它不会去读 dump.rdb。',
      rdb: 'Redis 没有找到快照，以空数据启动。',
    },
    survived: '上一个进程确认过的写入，一条都没丢。',
    lostNoMore: '这次重启没有再丢别的写入。',
    staysUp: 'Redis 没能把数据存好，所以拒绝关闭。原因见服务器日志。',
    barred: '在磁盘恢复可用之前，写命令都会收到 MISCONF 错误。',
    unconfigured: 'AOF 只在当前进程里开着，下次启动不会加载它。执行 CONFIG REWRITE 才能保留这项配置。',
  },
});

/** The button has no console in which the error could appear. */
const REFUSED_SHUTDOWN = 'Errors trying to shut down';

interface NewsProps {
  node: NodePicture;
  persistence: PersistencePicture | null;
  network: NetworkPicture;
}

function isAofConfigured({ directives }: NodePicture): boolean {
  return directives.findLast(([name]) => name.toLowerCase() === 'appendonly')?.[1].toLowerCase() === 'yes';
}

/** The node's latest event, or those of its start if that was the latest. A crash makes older ones stale. */
function latestOf(own: EventPicture[]): EventPicture[] {
  if (own.at(-1)?.kind !== 'started') return own.slice(-1).filter(({ source }) => source === 'persistence');
  return own.slice(own.slice(0, -1).findLastIndex(({ source }) => source === 'process') + 1, -1);
}

/** What a lone node's start came to, if that is its latest event and there is anything to say. */
function verdictOf(own: EventPicture[], { nodes, ledger }: NetworkPicture): 'empty' | 'survived' | null {
  if (nodes.length > 1 || own.at(-1)?.kind !== 'started') return null;
  if (!latestOf(own).some(({ kind }) => kind.endsWith('-loaded')))
    return ledger.lost.count > 0 ? 'empty' : null;
  const previousStartMs = own.filter(({ kind }) => kind === 'started').at(-2)?.atMs ?? -Infinity;
  return ledger.lost.writes.some(({ atMs }) => atMs >= previousStartMs) ? null : 'survived';
}

/** What has just happened to this node's data, and what is wrong. */
export function News({ node, persistence, network }: NewsProps): ReactNode {
  const text = useMessages(messages);
  const sentences = part.sentences[useLanguage()];
  const own = network.events.filter(
    (event) => event.node === node.number && /^(process|persistence)$/.test(event.source),
  );
  const verdict = verdictOf(own, network);
  const isFleeting = persistence !== null && persistence.aof.state !== 'off' && !isAofConfigured(node);
  return (
    <div role="status" className={styles.news}>
      {persistence === null && node.startupError !== null && (
        <p data-trouble>{text.refused(displayBytes(node.startupError))}</p>
      )}
      {persistence === null && node.startupError === null && (
        <p>{text[node.state === 'off' ? 'off' : own.at(-1)?.kind === 'exited' ? 'exited' : 'down']}</p>
      )}
      {persistence !== null &&
        latestOf(own).map(({ index, kind, details }) => (
          <p key={index}>{sentences[kind]?.(details, 'Redis')}</p>
        ))}
      {persistence && verdict === 'empty' && (
        <p>{text.empty[persistence.aof.state === 'off' ? 'rdb' : 'aof']}</p>
      )}
      {verdict === 'survived' &&
        (network.ledger.lost.count > 0 ? <p>{text.lostNoMore}</p> : <p data-good>{text.survived}</p>)}
      {node.log.at(-1)?.includes(REFUSED_SHUTDOWN) && <p data-trouble>{text.staysUp}</p>}
      {persistence?.diskError && <p data-trouble>{text.barred}</p>}
      {isFleeting && <p data-trouble>{text.unconfigured}</p>}
    </div>
  );
}
