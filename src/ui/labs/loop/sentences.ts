import type { ReactNode } from 'react';
import type { Phase, PhaseKind, Turn } from '../../../engine/labs/loop/picture';
import type { Settings } from '../../../engine/labs/loop/settings';
import { defineMessages, formatByteSize, formatNumber, type Language, plural } from '../../i18n';
import { bold, code, rich } from '../../views/kit/rich';
import { commandLabel, formatMicros, POLL_CALLS } from './labels';
import { TRACE_WORDS } from './trace-words';

interface Facts {
  phase: Phase;
  turn: Turn;
  settings: Settings;
  who: ReactNode;
  time: ReactNode;
  bytes: string;
  count: number;
  command: ReactNode;
  pollCall: ReactNode;
  /** Null for the main thread. */
  ioThread: ReactNode;
  isBlocking: boolean;
}

/** An execution that is longer than this is felt by the other clients. */
const STALL_MICROS = 1000;
const stalls = ({ start, end }: Phase): boolean => end - start > STALL_MICROS;

const SENTENCES = defineMessages<Record<PhaseKind, (facts: Facts) => ReactNode>>({
  en: {
    sleep: ({ pollCall, time }) =>
      rich`No socket is ready, so the main thread sleeps in ${pollCall} for ${time}, and uses no CPU.`,
    poll: ({ pollCall, turn, settings, time }) =>
      turn.readyCount === 0
        ? rich`${code('aeApiPoll')} returns with no socket ready, because a timer is due.`
        : settings.waitsWith === 'epoll'
          ? rich`${code('aeApiPoll')} gets the ready list from ${pollCall}: ${bold(formatNumber(turn.readyCount))} of ${plural(turn.watched, 'socket')}. The rest cost nothing.`
          : rich`${pollCall} looks at all ${plural(turn.watched, 'socket')} to find the ${bold(formatNumber(turn.readyCount))} that ${turn.readyCount === 1 ? 'is' : 'are'} ready, which takes ${time}.`,
    accept: ({ who, phase, isBlocking }) =>
      phase.note === 'rejected'
        ? rich`${code('acceptCommonHandler')} finds ${code('maxclients')} reached. It sends ${who} an error, and hangs up.`
        : isBlocking
          ? rich`${code('accept')} returns ${who}. The server will attend to no one else until that client hangs up.`
          : rich`The listening socket is ready, so ${code('acceptTcpHandler')} accepts ${who} and has its socket watched too.`,
    read: ({ who, bytes, phase, ioThread, isBlocking }) =>
      phase.bytes === 0
        ? rich`The read from ${who} returns 0 bytes: it has hung up.`
        : rich`${ioThread && rich`On ${ioThread}, `}${code(isBlocking ? 'read' : 'readQueryFromClient')} copies ${bytes} from the socket of ${who} into its query buffer.`,
    parse: ({ command, ioThread }) =>
      rich`${code('processMultibulkBuffer')} turns the bytes into ${command}.${ioThread && rich` ${ioThread} may parse it, but never run it.`}`,
    execute: ({ who, command, count, time, phase }) =>
      rich`${code('processCommand')} runs ${command}${count > 1 && ` and ${formatNumber(count - 1)} more`} for ${who} in ${time}. ${stalls(phase) ? 'All that time, no socket is read and no reply is sent.' : `The ${count > 1 ? 'replies go' : 'reply goes'} into a buffer, not yet to the socket.`}`,
    write: ({ who, bytes, phase, ioThread, isBlocking }) =>
      phase.note === 'rest-of-reply'
        ? rich`The reply to ${who} was too long for one turn, so ${code('sendReplyToClient')} writes ${bytes} more.`
        : rich`${ioThread && rich`On ${ioThread}, `}${code(isBlocking ? 'write' : 'writeToClient')} sends ${bytes} to ${who} in one system call.`,
    close: ({ who, phase }) =>
      phase.note === 'by-cron'
        ? rich`${code('clientsCronHandleTimeout')} hangs up on ${who}, which has been silent for longer than ${code('timeout')}.`
        : rich`${code('freeClient')} closes the connection of ${who}.`,
    cron: ({ time }) =>
      rich`A timer is due: ${code('serverCron')} takes ${time} on the same thread for expiry, rehashing and idle clients.`,
    'before-sleep': ({ count, settings, time, phase }) =>
      rich`${code('beforeSleep')} ${settings.appendfsync === 'off' ? 'does its chores' : rich`writes the AOF${stalls(phase) && rich`, and waits ${time} for the disk`}`}. ${count === 0 ? 'No reply is waiting.' : `Then it answers ${plural(count, 'client')}.`}`,
    postpone: ({ who }) =>
      rich`The I/O threads are awake, so ${code('postponeClientRead')} only puts ${who} on a list for them.`,
    spin: ({ count, time }) =>
      rich`The main thread has done its share of ${plural(count, 'client')}, and spins for ${time} until the other threads are done. No command runs meanwhile.`,
    free: ({ time }) =>
      rich`The key is gone already. ${code('lazyfreeFreeObject')} frees its value on a background thread, for ${time}, and no client waits.`,
    fsync: ({ time }) =>
      rich`${code('aof_background_fsync')} has left the fsync to a background thread. It takes ${time}, and no client waits.`,
    child: ({ time }) =>
      rich`The child of ${code('redisFork')} is a process of its own. It writes the data out for ${time} while the parent goes on serving.`,
    'blocked-accept': ({ time }) =>
      rich`The thread is blocked in ${code('accept')} for ${time}, until someone connects.`,
    'blocked-read': ({ who, time }) =>
      rich`The thread is blocked in ${code('read')} for ${time}, waiting for ${who} alone. Other clients' requests lie unread.`,
    disk: ({ command, time }) =>
      rich`The value for ${command} has to come from an SSD. The only thread waits ${time} for it.`,
    search: ({ command, count, time }) =>
      rich`With no hash table, ${command} compares ${plural(count, 'key')} along a list, which takes ${time}.`,
  },
  zh: {
    sleep: ({ pollCall, time }) => rich`没有就绪的 socket，主线程在 ${pollCall} 里休眠 ${time}，不占 CPU。`,
    poll: ({ pollCall, turn, settings, time }) =>
      turn.readyCount === 0
        ? rich`定时器到点了，${code('aeApiPoll')} 返回，没有就绪的 socket。`
        : settings.waitsWith === 'epoll'
          ? rich`${code('aeApiPoll')} 从 ${pollCall} 拿到就绪列表：${formatNumber(turn.watched)} 个 socket 里有 ${bold(formatNumber(turn.readyCount))} 个就绪，其余的没有任何开销。`
          : rich`${pollCall} 把 ${formatNumber(turn.watched)} 个 socket 全查了一遍，才找出就绪的 ${bold(formatNumber(turn.readyCount))} 个，耗时 ${time}。`,
    accept: ({ who, phase, isBlocking }) =>
      phase.note === 'rejected'
        ? rich`${code('acceptCommonHandler')} 发现连接数已到 ${code('maxclients')}，给${who}回一个错误，随即断开。`
        : isBlocking
          ? rich`${code('accept')} 返回了${who}。在它断开之前，服务端不会理会任何人。`
          : rich`监听 socket 就绪，${code('acceptTcpHandler')} 接受${who}的连接，并把它的 socket 也加入监听。`,
    read: ({ who, bytes, phase, ioThread, isBlocking }) =>
      phase.bytes === 0
        ? rich`从${who}读到 0 字节，说明对方已经断开。`
        : rich`${ioThread && rich`在 ${ioThread} 上，`}${code(isBlocking ? 'read' : 'readQueryFromClient')} 把${who}发来的 ${bytes} 从 socket 拷进输入缓冲区。`,
    parse: ({ command, ioThread }) =>
      rich`${code('processMultibulkBuffer')} 把字节解析成 ${command}。${ioThread && rich`${ioThread} 只能解析，不能执行。`}`,
    execute: ({ who, command, count, time, phase }) =>
      rich`${code('processCommand')} 为${who}执行 ${command}${count > 1 && ` 等 ${formatNumber(count)} 条命令`}，耗时 ${time}。${stalls(phase) ? '这期间不读任何 socket，也不发任何回复。' : '回复先写进缓冲区，还没有发出去。'}`,
    write: ({ who, bytes, phase, ioThread, isBlocking }) =>
      phase.note === 'rest-of-reply'
        ? rich`给${who}的回复一轮写不完，${code('sendReplyToClient')} 接着再写 ${bytes}。`
        : rich`${ioThread && rich`在 ${ioThread} 上，`}${code(isBlocking ? 'write' : 'writeToClient')} 用一次系统调用把 ${bytes} 发给${who}。`,
    close: ({ who, phase }) =>
      phase.note === 'by-cron'
        ? rich`${who}空闲的时间超过了 ${code('timeout')}，${code('clientsCronHandleTimeout')} 断开了它的连接。`
        : rich`${code('freeClient')} 关闭${who}的连接。`,
    cron: ({ time }) =>
      rich`时间事件到点：${code('serverCron')} 在同一个线程上处理过期、rehash 和空闲连接，耗时 ${time}。`,
    'before-sleep': ({ count, settings, time, phase }) =>
      rich`${code('beforeSleep')} ${settings.appendfsync === 'off' ? '先做些杂务' : rich`先写 AOF${stalls(phase) && rich`，等磁盘等了 ${time}`}`}。${count === 0 ? '没有待发的回复。' : `接下来回复 ${formatNumber(count)} 个客户端。`}`,
    postpone: ({ who }) => rich`I/O 线程已唤醒，${code('postponeClientRead')} 只是把${who}放进待读队列。`,
    spin: ({ count, time }) =>
      rich`这批共 ${formatNumber(count)} 个客户端。主线程做完自己那份，自旋 ${time}等其他线程，期间不执行任何命令。`,
    free: ({ time }) =>
      rich`key 早已摘除。${code('lazyfreeFreeObject')} 在后台线程里释放它的值，耗时 ${time}，没有客户端需要等。`,
    fsync: ({ time }) =>
      rich`${code('aof_background_fsync')} 把 fsync 交给了后台线程，耗时 ${time}，没有客户端需要等。`,
    child: ({ time }) =>
      rich`${code('redisFork')} 创建的是独立的进程。它用 ${time}把数据写出去，父进程照常处理请求。`,
    'blocked-accept': ({ time }) => rich`线程在 ${code('accept')} 上阻塞 ${time}，直到有人连进来。`,
    'blocked-read': ({ who, time }) =>
      rich`线程在 ${code('read')} 上阻塞 ${time}，只等${who}一个，别人的请求都没人读。`,
    disk: ({ command, time }) => rich`${command} 要的值在 SSD 上，唯一的线程等了 ${time}。`,
    search: ({ command, count, time }) =>
      rich`没有哈希表，${command} 沿着链表比较了 ${formatNumber(count)} 个 key，耗时 ${time}。`,
  },
});

/** What happens in a phase and why, with the function to look up in Redis. */
export function sentenceFor(phase: Phase, turn: Turn, settings: Settings, language: Language): ReactNode {
  const { kind, client = 'idle', thread, start, end, bytes = 0, count = 1, argv = [] } = phase;
  // Chinese sets a space between a number and the next character, but none around a word of its own.
  const gap = language === 'zh' && typeof client === 'number' ? ' ' : '';
  return SENTENCES[language][kind]({
    phase,
    turn,
    settings,
    count,
    who: rich`${bold(TRACE_WORDS[language].client(client))}${gap}`,
    time: bold(formatMicros(end - start, language)),
    bytes: formatByteSize(bytes),
    command: bold(code(commandLabel(argv))),
    pollCall: code(POLL_CALLS[settings.waitsWith]),
    ioThread: thread === 0 ? null : code(`io_thd_${thread}`),
    isBlocking: settings.waitsWith === 'blocking',
  });
}
