import type { ReactNode } from 'react';
import type { Bytes } from '../../../engine/base/bytes';
import type { ClientsEvent, ClientsPicture } from '../../../engine/frames/clients';
import { formatNumber, plural, useLanguage } from '../../i18n';
import { code, keyLabel, keyName, rich } from '../kit';

export interface SentenceProps {
  picture: ClientsPicture;
  event: ClientsEvent | null;
}

const quoted = (text: Bytes): ReactNode => code(keyLabel(text, 28));
const commandName = (name: Bytes): ReactNode => code(keyLabel(name, 20).toUpperCase());

function queueLength({ clients }: ClientsPicture, number: number): number {
  return clients.find(({ client }) => client === number)?.transaction?.length ?? 0;
}

function english(picture: ClientsPicture, event: ClientsEvent): ReactNode {
  const client = `client ${event.client}`;
  const subject = `Client ${event.client}`;
  const length = queueLength(picture, event.client);
  switch (event.kind) {
    case 'multi':
      return rich`${subject} opens a transaction, which is only an empty queue on its connection. Nothing is locked (${code('multiCommand')}).`;
    case 'queue':
      return event.isKept
        ? rich`${commandName(event.command)} joins ${client}'s queue without running, so no key is read or changed (${code('queueMultiCommand')}).`
        : rich`${commandName(event.command)} is answered QUEUED but not even stored: ${client}'s transaction can no longer run (${code('queueMultiCommand')}).`;
    case 'refuse':
      return rich`${commandName(event.command)} is refused before it can be queued, which marks ${client}'s whole transaction as spoilt (${code('CLIENT_DIRTY_EXEC')}).`;
    case 'discard':
      return rich`${subject} throws its queue away. Nothing had run, so there is nothing to undo (${code('discardTransaction')}).`;
    case 'abort':
      return event.cause === 'refusal'
        ? rich`EXEC finds that a command was refused. It drops ${client}'s queue unrun, and answers EXECABORT (${code('execCommand')}).`
        : rich`EXEC finds that a watched key has changed or expired. It runs nothing for ${client}, and answers nil (${code('execCommand')}).`;
    case 'run': {
      const goesOn = event.index + 1 < length;
      const sequel = goesOn ? 'The next follows at once' : 'Only now do other clients get a turn';
      return rich`EXEC runs command ${event.index + 1} of ${formatNumber(length)}, which ${event.isError ? 'fails, and nothing is undone' : rich`answers ${quoted(event.reply)}`}. ${sequel} (${code('execCommand')}).`;
    }
    case 'call':
      return rich`${subject}'s script runs ${quoted(event.line)}, which ${event.isError ? 'fails. What it has written stays written' : rich`answers ${quoted(event.reply)}. Nobody else is served until the script ends`} (${code('scriptCall')}).`;
    case 'watch':
      return rich`${subject} goes on the list of those who watch ${keyName(event.key)}. Anyone may still write it (${code('watched_keys')}).`;
    case 'touch':
      return rich`${keyName(event.key)} has changed, so Redis sets a flag on ${client}, which was watching it. Its next EXEC will run nothing (${code('CLIENT_DIRTY_CAS')}).`;
    case 'block':
      return rich`There is nothing for ${client} yet. It joins the back of the line and gets no reply, while Redis goes on serving others (${code('blockForKeys')}).`;
    case 'serve':
      return rich`Something has arrived in ${keyName(event.key)}. ${subject} is next in line, so it is served at once, with ${quoted(event.reply)} (${code('handleClientsBlockedOnKeys')}).`;
    case 'timeout':
      return rich`${subject}'s time is up. It leaves the line, and is answered nil (${code('replyToBlockedClientTimedOut')}).`;
    case 'subscribe':
      return rich`${subject} goes on the list for ${keyName(event.name)}. That is no key, and it holds no earlier messages.`;
    case 'hear':
      return rich`A copy of ${quoted(event.message)} on ${keyName(event.channel)} is written to ${client}'s connection${event.pattern !== null && rich`, as it matches ${quoted(event.pattern)}`} (${code('pubsubPublishMessage')}).`;
    case 'publish':
      return event.copies === 0
        ? rich`Nobody here listens to ${keyName(event.channel)}, so the message ${quoted(event.message)} is dropped. ${subject} is answered 0, and no error.`
        : rich`The message ${quoted(event.message)} on ${keyName(event.channel)} has gone to ${plural(event.copies, 'subscriber')}, so ${client} is answered ${event.copies}. Redis keeps no copy.`;
    case 'close':
      return rich`${subject}'s connection closes. Redis takes it off every list, and keeps nothing for its return (${code('freeClient')}).`;
  }
}

function chinese(picture: ClientsPicture, event: ClientsEvent): ReactNode {
  const client = `客户端 ${event.client}`;
  const length = queueLength(picture, event.client);
  switch (event.kind) {
    case 'multi':
      return rich`${client} 开启事务：只是在它的连接上建了一个空队列，没有加任何锁（${code('multiCommand')}）。`;
    case 'queue':
      return event.isKept
        ? rich`${commandName(event.command)} 进入${client} 的队列，并没有执行，不读也不改任何键（${code('queueMultiCommand')}）。`
        : rich`${commandName(event.command)} 虽然得到 QUEUED，其实连存都没存：${client} 的事务已经不可能执行了（${code('queueMultiCommand')}）。`;
    case 'refuse':
      return rich`${commandName(event.command)} 入队时就被拒绝，${client} 的整个事务被打上作废标记（${code('CLIENT_DIRTY_EXEC')}）。`;
    case 'discard':
      return rich`${client} 丢掉了队列。命令都没执行过，也就无需撤销（${code('discardTransaction')}）。`;
    case 'abort':
      return event.cause === 'refusal'
        ? rich`EXEC 发现有命令入队失败，于是丢掉${client} 的队列，一条也不执行，返回 EXECABORT（${code('execCommand')}）。`
        : rich`EXEC 发现被监视的键已被改动或已过期，${client} 的命令一条也不执行，返回 nil（${code('execCommand')}）。`;
    case 'run': {
      const goesOn = event.index + 1 < length;
      const sequel = goesOn ? '紧接着执行下一条' : '到这时才轮到其他客户端';
      return rich`EXEC 执行第 ${event.index + 1} 条（共 ${formatNumber(length)} 条），${event.isError ? '出错了，但不会回滚' : rich`返回 ${quoted(event.reply)}`}。${sequel}（${code('execCommand')}）。`;
    }
    case 'call':
      return rich`${client} 的脚本执行 ${quoted(event.line)}，${event.isError ? '出错了，但已经写入的不会撤销' : rich`得到 ${quoted(event.reply)}。脚本结束之前，其他客户端都得等着`}（${code('scriptCall')}）。`;
    case 'watch':
      return rich`${client} 被记入 ${keyName(event.key)} 的监视者名单，别人照样可以写这个键（${code('watched_keys')}）。`;
    case 'touch':
      return rich`${keyName(event.key)} 被改动了，Redis 给正在监视它的${client} 打上标记，它的下一次 EXEC 将什么都不执行（${code('CLIENT_DIRTY_CAS')}）。`;
    case 'block':
      return rich`暂时没有数据给${client}。它排到队尾，先不给回复；Redis 继续服务其他客户端（${code('blockForKeys')}）。`;
    case 'serve':
      return rich`${keyName(event.key)} 刚来了数据，排在最前的${client} 立刻被唤醒，拿到 ${quoted(event.reply)}（${code('handleClientsBlockedOnKeys')}）。`;
    case 'timeout':
      return rich`${client} 等待超时，退出排队，收到 nil（${code('replyToBlockedClientTimedOut')}）。`;
    case 'subscribe':
      return rich`${client} 被记入 ${keyName(event.name)} 的订阅者名单。它不是键，里面也没有历史消息。`;
    case 'hear':
      return rich`${keyName(event.channel)} 上的消息 ${quoted(event.message)} ${event.pattern !== null && rich`匹配 ${quoted(event.pattern)}，`}被复制一份写到${client} 的连接上（${code('pubsubPublishMessage')}）。`;
    case 'publish':
      return event.copies === 0
        ? rich`这里没有人订阅 ${keyName(event.channel)}，消息 ${quoted(event.message)} 直接丢弃。${client} 收到 0，不会报错。`
        : rich`${keyName(event.channel)} 上的消息 ${quoted(event.message)} 发给了 ${formatNumber(event.copies)} 个订阅者，${client} 收到的就是这个数。Redis 自己不留副本。`;
    case 'close':
      return rich`${client} 的连接断开。Redis 把它从所有名单里删掉，不会为它保留任何东西（${code('freeClient')}）。`;
  }
}

export default function Sentence({ picture, event }: SentenceProps): ReactNode {
  const language = useLanguage();
  if (event) return { en: english, zh: chinese }[language](picture, event);
  const { clients } = picture;
  const queueing = clients.filter(({ transaction }) => transaction).length;
  const blocked = clients.filter(({ blocked }) => blocked).length;
  const subscribed = clients.filter(({ subscriptionCount }) => subscriptionCount > 0).length;
  if (queueing + blocked + subscribed === 0) {
    return language === 'en'
      ? 'No client is in a transaction, blocked or subscribed, so each command runs as it arrives.'
      : '没有客户端在事务中、阻塞中或订阅中，命令来一条执行一条。';
  }
  return language === 'en'
    ? `${plural(clients.length, 'client')} connected: ${queueing} in a transaction, ${blocked} blocked and ${subscribed} subscribed.`
    : `共 ${clients.length} 个客户端：${queueing} 个在事务中，${blocked} 个阻塞中，${subscribed} 个订阅中。`;
}
