import type { ReactNode } from 'react';
import type { Bytes } from '../../engine/base/bytes';
import { spellArgument } from '../../engine/protocol/split-arguments';
import type { BlockedState, ClientState, Listed } from '../../engine/world/client-state';
import { defineMessages, formatDuration, formatNumber, plural, useLanguage, useMessages } from '../i18n';
import { nodeName } from '../network/names';
import { useMakeMove } from '../network/use-network';
import { isOccupied } from '../state/consoles';
import { useSession, useSessionState } from '../state/hooks';
import { keyLabel } from '../views/kit';
import styles from './ClientFacts.module.css';

const messages = defineMessages({
  en: {
    state: 'State of the connection',
    closed: 'Closed',
    closedHint: 'The server hung up. The next command connects again.',
    down: 'Not connected',
    downHint: (node: string) => `Redis is not running on ${node}.`,
    start: 'Start it',
    stalled: 'Waiting',
    stalledHint: (node: string) => `${node} is paused, and will answer once it resumes.`,
    queued: (count: number) => `${formatNumber(count)} queued`,
    doomed: 'A command was refused, so EXEC will run none.',
    watchBroken: 'A watched key has changed, so EXEC will answer nil.',
    blocked: 'Blocked',
    waited: (time: string) => `for ${time}`,
    noTimeout: 'no timeout',
    remaining: (time: string) => `times out in ${time}`,
    jump: 'Jump to the timeout',
    paused: 'Paused',
    pausedHint: 'CLIENT PAUSE is holding its command.',
    backlog: (count: number) => `${plural(count, 'command')} waiting`,
    subscribed: 'Subscribed',
    monitor: 'Every command that the server runs appears here.',
    push: 'Push from another client',
    publish: 'Publish from another client',
    run: 'Run a command in another client',
    interrupt: 'Ctrl+C: reconnect',
    more: (count: number) => `and ${formatNumber(count)} more`,
  },
  zh: {
    state: '连接状态',
    closed: '已断开',
    closedHint: '服务器关闭了连接，下一条命令会重新连接。',
    down: '未连接',
    downHint: (node) => `${node} 上的 Redis 没有在运行。`,
    start: '启动它',
    stalled: '等待中',
    stalledHint: (node) => `${node} 已暂停，恢复后才会应答。`,
    queued: (count) => `${formatNumber(count)} 条已入队`,
    doomed: '有命令入队时被拒绝，EXEC 将一条也不执行。',
    watchBroken: '监视的键已被改动，EXEC 将返回 nil。',
    blocked: '阻塞中',
    waited: (time) => `已等待 ${time}`,
    noTimeout: '永不超时',
    remaining: (time) => `${time}后超时`,
    jump: '快进到超时',
    paused: '已暂停',
    pausedHint: 'CLIENT PAUSE 挂起了它的命令。',
    backlog: (count) => `${formatNumber(count)} 条命令在排队`,
    subscribed: '订阅中',
    monitor: '服务器执行的每条命令都会显示在这里。',
    push: '用另一个客户端写入',
    publish: '用另一个客户端发布',
    run: '用另一个客户端执行命令',
    interrupt: 'Ctrl+C：重新连接',
    more: (count) => `还有 ${formatNumber(count)} 个`,
  },
});

const NAME_COLUMNS = 24;

const WAKERS: Partial<Record<string, (key: string) => string>> = {
  list: (key) => `RPUSH ${key} hello`,
  zset: (key) => `ZADD ${key} 1 hello`,
  stream: (key) => `XADD ${key} * greeting hello`,
};

/** A line that gives this client something to show, if another client runs it. */
function suggestion(state: ClientState): { label: 'push' | 'publish' | 'run'; line: string } | null {
  const { blocked, subscriptions, isMonitor } = state;
  if (blocked) {
    const line = blocked.type && WAKERS[blocked.type]?.(spellArgument(blocked.keys.first[0]));
    return line ? { label: 'push', line } : null;
  }
  if (subscriptions.count > 0) {
    const name = state.hasOnlyShardChannels ? 'SPUBLISH' : 'PUBLISH';
    const channel = spellArgument(subscriptions.first[0].replace(/[*?]/g, 'x'));
    return { label: 'publish', line: `${name} ${channel} hello` };
  }
  return isMonitor ? { label: 'run', line: 'SET greeting hello' } : null;
}

function commandLabel({ first, count }: Listed<Bytes>): string {
  return first.map((word) => keyLabel(word, NAME_COLUMNS)).join(' ') + (count > first.length ? ' …' : '');
}

function Items<Item>({ items, label }: { items: Listed<Item>; label: (item: Item) => string }): ReactNode {
  const text = useMessages(messages);
  const more = items.count - items.first.length;
  return (
    <>
      {items.first.map((item, index) => (
        <code key={index}>{label(item)}</code>
      ))}
      {more > 0 && <span>{text.more(more)}</span>}
    </>
  );
}

function Names({ names }: { names: Listed<Bytes> }): ReactNode {
  return <Items items={names} label={(name) => keyLabel(name, NAME_COLUMNS)} />;
}

function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.fact}>
      <strong>{name}</strong> {children}
    </div>
  );
}

function Blocked({
  blocked: { command, keys, waitedMs, remainingMs },
}: {
  blocked: BlockedState;
}): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  const time = (ms: number): string => formatDuration(Math.round(ms / 100) * 100, language);
  return (
    <Fact name={text.blocked}>
      <span>{command}</span>
      <Names names={keys} />
      <span>
        {text.waited(time(waitedMs))} ·{' '}
        {remainingMs === null ? text.noTimeout : text.remaining(time(remainingMs))}
      </span>
    </Fact>
  );
}

function Disconnected({ node }: { node: number }): ReactNode {
  const text = useMessages(messages);
  const make = useMakeMove();
  const state = useSessionState(({ status }) => status.network?.nodes[node - 1].state);
  if (state !== 'down' && state !== 'off') return <Fact name={text.closed}>{text.closedHint}</Fact>;
  return (
    <Fact name={text.down}>
      <span>{text.downHint(nodeName(node))}</span>
      <button onClick={() => void make({ kind: 'restart', node })}>{text.start}</button>
    </Fact>
  );
}

function WaysOut({ state }: { state: ClientState }): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const clockRunning = useSessionState(({ clockRunning }) => clockRunning);
  const offer = suggestion(state);
  const remainingMs = state.blocked?.remainingMs ?? null;
  return (
    <div className={styles.fact}>
      {offer && (
        <button title={offer.line} onClick={() => void session.consoles.offerElsewhere(offer.line, state.db)}>
          {text[offer.label]}
        </button>
      )}
      {remainingMs !== null && !clockRunning && (
        <button onClick={() => void session.run([{ kind: 'advance', ms: Math.ceil(remainingMs) }])}>
          {text.jump}
        </button>
      )}
      <button onClick={() => void session.consoles.interrupt(state.client)}>{text.interrupt}</button>
      {state.backlog > 0 && <span>{text.backlog(state.backlog)}</span>}
    </div>
  );
}

/** What is out of the ordinary about a connection, and the ways out of waiting. */
export default function ClientFacts({ client }: { client: number }): ReactNode {
  const text = useMessages(messages);
  const state = useSessionState(({ status }) => status.clients.find((each) => each.client === client));
  if (!state) return null;
  const { transaction, watched, isWatchBroken, blocked, subscriptions, node = 1 } = state;
  return (
    <div className={styles.facts} role="note" aria-label={text.state}>
      {!state.isConnected && <Disconnected node={node} />}
      {state.isStalled && <Fact name={text.stalled}>{text.stalledHint(nodeName(node))}</Fact>}
      {(watched.count > 0 || isWatchBroken) && (
        <Fact name="WATCH">
          <Names names={watched} />
          {isWatchBroken && <em>{text.watchBroken}</em>}
        </Fact>
      )}
      {transaction && (
        <Fact name="MULTI">
          <span>{text.queued(transaction.queue.count)}</span>
          <Items items={transaction.queue} label={commandLabel} />
          {transaction.isDoomed && <em>{text.doomed}</em>}
        </Fact>
      )}
      {subscriptions.count > 0 && (
        <Fact name={text.subscribed}>
          <Names names={subscriptions} />
        </Fact>
      )}
      {state.isMonitor && <Fact name="MONITOR">{text.monitor}</Fact>}
      {state.isPostponed && <Fact name={text.paused}>{text.pausedHint}</Fact>}
      {blocked && <Blocked blocked={blocked} />}
      {isOccupied(state) && <WaysOut state={state} />}
    </div>
  );
}
