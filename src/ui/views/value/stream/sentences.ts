import type { ReactNode } from 'react';
import type { GroupPicture, StreamEvent, StreamPicture } from '../../../../engine/frames/stream';
import { defineMessages, formatDuration, formatNumber, type Language, plural } from '../../../i18n';
import { bold, code, keyName, rich } from '../../kit';
import type { Describe } from '../encoding';

type Part = ReactNode;

const entries = (count: number): string => plural(count, 'entry', 'entries');

const messages = defineMessages({
  en: {
    state: (key: Part, length: number, nodes: number) =>
      rich`${key} is a ${bold('stream')}: ${entries(length)} packed into ${plural(nodes, 'listpack')}. A radix tree finds a listpack by its master ID, the ID of the first entry that it was given (${code('streamIteratorStart')}).`,
    group: (key: Part, length: number, name: Part, { lastId, pendingCount }: GroupPicture) =>
      rich`${key} is a ${bold('stream')} of ${entries(length)}. Its group ${name} hands out what comes after ${lastId}, and has ${bold(`${entries(pendingCount)} pending`)}: delivered, but not acknowledged (${code('streamCG')}).`,
    empty: (key: Part) =>
      rich`${key} is an ${bold('empty stream')}. Unlike a list or a set it keeps its key, because it still has to remember its last ID and its groups.`,
    firstNode: (id: Part) =>
      rich`There is no listpack yet, so ${id} opens one. Its ID becomes the key in the radix tree, and its fields the ${bold('master entry')} that later entries share (${code('streamAppendItem')}).`,
    nextNode: (id: Part, setting: string, limit: number) =>
      rich`The last listpack has reached ${code(setting)} (${formatNumber(limit)}), so ${id} ${bold('opens a new one')}. The tree forks at the first byte in which the IDs differ (${code('raxInsert')}).`,
    append: (id: Part, bytes: number, hasSameFields: boolean) =>
      rich`${id} goes at the end of the last listpack in ${bold(plural(bytes, 'byte'))}: its ID as a difference from the master ID, and ${hasSameFields ? 'only its values, since its fields are the master’s' : 'its fields too, since they differ from the master’s'} (${code('streamAppendItem')}).`,
    read: (id: Part, count: number) =>
      rich`The tree leads to a listpack without touching the others. Inside it there is no index, so Redis walks its entries, and returns ${bold(entries(count))}, the oldest being ${id} (${code('streamIteratorGetID')}).`,
    tombstone: (id: Part) =>
      rich`${id} is only ${bold('flagged as deleted')}. Its bytes stay where they are, and no memory comes back until every entry of this listpack is gone (${code('streamIteratorRemoveEntry')}).`,
    lastOfNode: (id: Part) =>
      rich`${id} is the last live entry of its listpack, so this time ${bold('the whole listpack is freed')}, tombstones and all (${code('streamIteratorRemoveEntry')}).`,
    emptied: (nodes: number) =>
      rich`The listpack’s key has left the tree, which now leads to ${plural(nodes, 'listpack')}. A fork with one child left is merged into a compressed node (${code('raxRemove')}).`,
    freeNode: (count: number) =>
      rich`Nothing in the oldest listpack is to be kept, so it is ${bold('freed whole')}: ${entries(count)} for the price of one (${code('streamTrim')}).`,
    trimmed: (count: number, tombstones: number) =>
      rich`The trim removed ${bold(entries(count))}. ${tombstones === 0 ? 'Only whole listpacks went, so their memory is back' : `A listpack that stays held ${formatNumber(tombstones)} of them, which it only flags as deleted`} (${code('streamTrim')}).`,
    stoppedShort: (count: number, length: number) =>
      rich`With ${code('~')} only whole listpacks go, and no more than LIMIT allows. So the trim removed ${entries(count)} and ${bold(`leaves ${formatNumber(length)}`)}, more than was asked for (${code('streamTrim')}).`,
    position: (group: Part, id: Part) =>
      rich`A group is a cursor, and copies nothing: ${group} stands at ${id}, and will hand out the entries after it (${code('xgroupCommand')}).`,
    deliver: (consumer: Part, count: number, toId: Part) =>
      rich`${consumer} is handed ${entries(count)}, and the group’s cursor moves to ${toId}. What is delivered stays ${bold('pending')} under that name until XACK, so a crash cannot lose it (${code('streamReplyWithRange')}).`,
    deliverOnce: (consumer: Part, count: number) =>
      rich`${consumer} is handed ${entries(count)} with NOACK: the cursor moves, but ${bold('nothing becomes pending')}, so nothing is delivered again after a crash (${code('streamReplyWithRange')}).`,
    redeliver: (consumer: Part, count: number) =>
      rich`With an ID in place of ${code('>')}, ${consumer} reads ${bold('its own pending entries')} again, ${formatNumber(count)} here. The group’s cursor stays where it is (${code('streamReplyWithRangeFromConsumerPEL')}).`,
    acknowledge: (id: Part, consumer: Part) =>
      rich`${id} is pending for ${consumer}. XACK takes it out of two radix trees: the group’s pending list and the consumer’s (${code('xackCommand')}).`,
    acknowledged: (count: number, left: number) =>
      rich`${entries(count)} acknowledged, and ${formatNumber(left)} still pending. ${bold('XACK deletes nothing from the stream')}: only XDEL or a trim does.`,
    vanished: (id: Part, consumer: Part) =>
      rich`${id} is pending for ${consumer}, but has been deleted from the stream. Nobody could process it, so it is ${bold('dropped from the pending list')} (${code('streamEntryExists')}).`,
    examine: (id: Part, consumer: Part, idle: string, minIdle: string, isEnough: boolean) =>
      rich`${id} was delivered to ${consumer} ${idle} ago, and the claim asks for at least ${minIdle}: ${bold(isEnough ? 'it may be taken over' : 'it stays where it is')}.`,
    claimed: (id: Part, consumer: Part) =>
      rich`${id} is now ${bold('pending for')} ${consumer}. A claim normally restarts the idle time, so that of two rival claims only the first succeeds (${code('xclaimCommand')}).`,
  },
  zh: {
    state: (key, length, nodes) =>
      rich`${key} 是一个 ${bold('Stream')}：${formatNumber(length)} 条消息紧凑地存放在 ${formatNumber(nodes)} 个 listpack 里。基数树按主 ID（写入该 listpack 的第一条消息的 ID）找到它们（${code('streamIteratorStart')}）。`,
    group: (key, length, name, { lastId, pendingCount }) =>
      rich`${key} 是一个有 ${formatNumber(length)} 条消息的 ${bold('Stream')}。消费组 ${name} 将从 ${lastId} 之后继续投递，现有 ${bold(`${formatNumber(pendingCount)} 条待确认`)}：已投递，还没 ACK（${code('streamCG')}）。`,
    empty: (key) =>
      rich`${key} 是一个${bold('空的 Stream')}。和列表、集合不同，它的键不会消失，因为还要记住最后的 ID 和消费组。`,
    firstNode: (id) =>
      rich`现在还没有 listpack，于是为 ${id} 新建一个。它的 ID 成为基数树里的键，字段名则写进${bold('主条目')}，供后面的消息共用（${code('streamAppendItem')}）。`,
    nextNode: (id, setting, limit) =>
      rich`最后一个 listpack 已达到 ${code(setting)}（${formatNumber(limit)}），于是为 ${id} ${bold('新建一个')}。基数树在 ID 第一个不同的字节处分叉（${code('raxInsert')}）。`,
    append: (id, bytes, hasSameFields) =>
      rich`${id} 追加到最后一个 listpack 的末尾，占 ${bold(`${formatNumber(bytes)} 字节`)}：ID 只存与主 ID 的差值；${hasSameFields ? '字段名与主条目相同，所以只存值' : '字段名与主条目不同，所以也得存下来'}（${code('streamAppendItem')}）。`,
    read: (id, count) =>
      rich`沿基数树直接找到所需的 listpack。它内部没有索引，只能逐条遍历；共返回 ${bold(`${formatNumber(count)} 条消息`)}，最早的一条是 ${id}（${code('streamIteratorGetID')}）。`,
    tombstone: (id) =>
      rich`${id} 只是被${bold('标记为已删除')}，字节还留在原处。要等这个 listpack 里的消息全部删完，内存才会释放（${code('streamIteratorRemoveEntry')}）。`,
    lastOfNode: (id) =>
      rich`${id} 是这个 listpack 里最后一条有效消息，所以这次${bold('整个 listpack 都会释放')}，连同已标记删除的消息（${code('streamIteratorRemoveEntry')}）。`,
    emptied: (nodes) =>
      rich`这个 listpack 的键已从基数树中删除，还剩 ${formatNumber(nodes)} 个 listpack。只剩一个子节点的分叉会合并成压缩节点（${code('raxRemove')}）。`,
    freeNode: (count) =>
      rich`最旧的 listpack 里没有要保留的消息，于是${bold('整个释放')}：一次就去掉 ${formatNumber(count)} 条（${code('streamTrim')}）。`,
    trimmed: (count, tombstones) =>
      rich`这次裁剪去掉了 ${bold(`${formatNumber(count)} 条消息`)}。${tombstones === 0 ? '去掉的都是整个 listpack，内存已经释放' : `其中 ${formatNumber(tombstones)} 条所在的 listpack 还要保留，只能标记为已删除`}（${code('streamTrim')}）。`,
    stoppedShort: (count, length) =>
      rich`带 ${code('~')} 时只释放整个 listpack，且不超过 LIMIT。所以这次去掉了 ${formatNumber(count)} 条，${bold(`还剩 ${formatNumber(length)} 条`)}，比要求的多（${code('streamTrim')}）。`,
    position: (group, id) =>
      rich`消费组只是一个游标，不复制任何消息：${group} 停在 ${id}，之后的消息都等着它投递（${code('xgroupCommand')}）。`,
    deliver: (consumer, count, toId) =>
      rich`${consumer} 领到 ${formatNumber(count)} 条消息，消费组的游标移到 ${toId}。XACK 之前，消息一直记在它名下${bold('等待确认')}，消费者崩溃也不会丢（${code('streamReplyWithRange')}）。`,
    deliverOnce: (consumer, count) =>
      rich`${consumer} 以 NOACK 方式领到 ${formatNumber(count)} 条消息：游标前移，但${bold('不记入待确认列表')}，消费者崩溃后不会重新投递（${code('streamReplyWithRange')}）。`,
    redeliver: (consumer, count) =>
      rich`用具体的 ID 代替 ${code('>')}，${consumer} 读到的是${bold('自己名下的待确认消息')}，这次有 ${formatNumber(count)} 条。消费组的游标不动（${code('streamReplyWithRangeFromConsumerPEL')}）。`,
    acknowledge: (id, consumer) =>
      rich`${id} 正记在 ${consumer} 名下。XACK 把它从两棵基数树里删掉：消费组的待确认列表（PEL）和消费者自己的（${code('xackCommand')}）。`,
    acknowledged: (count, left) =>
      rich`确认了 ${formatNumber(count)} 条，还有 ${formatNumber(left)} 条待确认。${bold('XACK 不会从 Stream 里删除消息')}，只有 XDEL 或裁剪才会。`,
    vanished: (id, consumer) =>
      rich`${id} 还记在 ${consumer} 名下，但消息本身已被删除。谁也处理不了它，于是${bold('从待确认列表里移除')}（${code('streamEntryExists')}）。`,
    examine: (id, consumer, idle, minIdle, isEnough) =>
      rich`${id} 在 ${idle}前投递给了 ${consumer}，而这次认领要求至少空闲 ${minIdle}：${bold(isEnough ? '可以接手' : '保持不动')}。`,
    claimed: (id, consumer) =>
      rich`${id} ${bold('转到了')} ${consumer} 名下。认领默认会把空闲时间清零，所以两个消费者争抢时只有先到的能成功（${code('xclaimCommand')}）。`,
  },
});

function describeStep(picture: StreamPicture, event: StreamEvent, language: Language): ReactNode {
  const text = messages[language];
  const id = code(event.id);
  const consumer = 'consumer' in event && event.consumer !== null && keyName(event.consumer);
  switch (event.step) {
    case 'open-node':
      return event.setting === null ? text.firstNode(id) : text.nextNode(id, event.setting, event.limit);
    case 'append': {
      const entry = picture.open?.entries.find(({ isMarked }) => isMarked);
      return entry && text.append(id, entry.byteLength, entry.hasSameFields);
    }
    case 'read':
      return text.read(id, event.count);
    case 'tombstone':
      return text.tombstone(id);
    case 'free-node':
      return event.cause === 'trim' ? text.freeNode(event.count) : text.lastOfNode(id);
    case 'emptied':
      return text.emptied(picture.nodeCount);
    case 'trimmed':
      return event.stoppedShort
        ? text.stoppedShort(event.count, picture.length)
        : text.trimmed(event.count, event.tombstones);
    case 'position':
      return text.position(keyName(event.group), id);
    case 'deliver':
      return event.skipsPending
        ? text.deliverOnce(consumer, event.count)
        : text.deliver(consumer, event.count, code(event.toId));
    case 'redeliver':
      return text.redeliver(consumer, event.count);
    case 'acknowledged':
      return text.acknowledged(event.count, picture.groups[0].pendingCount);
    case 'examine': {
      const [idle, minIdle] = [event.idle, Math.max(0, event.minIdle)].map((ms) =>
        formatDuration(ms, language),
      );
      return text.examine(id, consumer, idle, minIdle, event.idle >= event.minIdle);
    }
    default:
      return text[event.step](id, consumer);
  }
}

export function describeIn(language: Language): Describe<'stream'> {
  const text = messages[language];
  const describeState = ({ length, nodeCount, groups }: StreamPicture, key: Part): ReactNode => {
    const group = groups.at(0);
    if (length === 0) return text.empty(key);
    return group ? text.group(key, length, keyName(group.name), group) : text.state(key, length, nodeCount);
  };
  return (picture, event, key) =>
    (event?.kind === 'stream' && describeStep(picture, event, language)) || describeState(picture, key);
}
