import type { ReactNode } from 'react';
import type { QuicklistEvent, QuicklistPicture } from '../../../../engine/frames/quicklist';
import { formatByteSize, formatNumber, type Localized, plural } from '../../../i18n';
import { bold, code, keyName, rich } from '../../kit';
import type { Describe } from '../encoding';
import { focusOf } from './marks';

function functionOf(step: QuicklistEvent): ReactNode {
  if (step.what === 'push') return code(step.end === 'left' ? 'quicklistPushHead' : 'quicklistPushTail');
  const names = {
    pop: 'quicklistPopCustom',
    insert: '_quicklistInsert',
    replace: 'quicklistReplaceEntry',
    delete: 'quicklist.c',
    split: '_quicklistSplitNode',
    merge: '_quicklistMergeNodes',
    read: 'quicklistGetIteratorAtIdx',
    more: 'quicklist.c',
  };
  return code(names[step.what]);
}

function stepInEnglish(step: QuicklistEvent, picture: QuicklistPicture): ReactNode {
  const { nodeCount, length } = picture;
  const node = `node ${formatNumber(focusOf(picture)?.number ?? 0)}`;
  const element = 'element' in step && keyName(step.element);
  const end = 'end' in step && step.end === 'left' ? 'head' : 'tail';
  switch (step.what) {
    case 'push':
      if (!step.isNewNode)
        return rich`The ${end} node has room, so ${element} goes into its listpack. No other node is touched`;
      if (nodeCount === 1) return rich`${element} starts the list: one node, which points to one listpack`;
      return rich`The ${end} node has no room for ${element}, so a ${bold('new node')} is linked in as the ${end}. No element moves`;
    case 'pop':
      if (length === 0)
        return rich`${element} was the last element, so its node is freed and the key is deleted`;
      return rich`${element} is taken from the ${end} node, ${step.freedNodes > 0 ? rich`which is now empty and is ${bold('freed')}` : 'which the list points to directly, however long it is'}`;
    case 'insert':
      return {
        node: rich`There is room in ${node}, so ${element} goes in. Only the bytes after it in this one listpack move`,
        neighbour: rich`${element} belongs at the edge of a full node, so it goes into the neighbour, ${node}, which has room`,
        'new-node': rich`No node beside its place can take ${element}, so it gets a ${bold('new node')}`,
        half: rich`${element} joins the part that was split off, ${node}`,
      }[step.into];
    case 'replace':
      return rich`Index ${formatNumber(step.index)} is overwritten with ${element}, inside the listpack of ${node}`;
    case 'delete':
      return rich`${plural(step.count, 'element')} deleted, and ${step.freedNodes > 0 ? plural(step.freedNodes, 'emptied node') : 'no node'} freed. Deleting never merges nodes, however little is left in them`;
    case 'split':
      return rich`${element} belongs in the middle of a full node, so the node is ${bold('split')} in two at that place`;
    case 'merge':
      return rich`After a split Redis looks at the nodes nearby. Two of them fit within one node’s limit, so they are ${bold('merged')}`;
    case 'read':
      return rich`Index ${formatNumber(step.index)} is in ${node}: starting at the ${step.fromHead ? 'head' : 'tail'}, Redis ${step.skippedNodes > 0 ? `skips ${plural(step.skippedNodes, 'node')} by count alone` : 'is there at once'}, and reads ${plural(step.count, 'element')} from there`;
    case 'more':
      return rich`After ${plural(step.count, 'more step')} like these, the list has ${plural(length, 'element')} in ${plural(nodeCount, 'node')}`;
  }
}

function stepInChinese(step: QuicklistEvent, picture: QuicklistPicture): ReactNode {
  const { nodeCount, length } = picture;
  const node = `第 ${formatNumber(focusOf(picture)?.number ?? 0)} 个节点`;
  const element = 'element' in step && keyName(step.element);
  const end = 'end' in step && step.end === 'left' ? '头节点' : '尾节点';
  switch (step.what) {
    case 'push':
      if (!step.isNewNode) return rich`${end}还有空间，${element} 直接写进它的 listpack，其他节点不受影响`;
      if (nodeCount === 1) return rich`${element} 是第一个元素：建一个节点，指向一个 listpack`;
      return rich`${end}放不下 ${element}，于是${bold('新建一个节点')}作为${end}，已有的元素都不用挪`;
    case 'pop':
      if (length === 0) return rich`${element} 是最后一个元素，节点被释放，键也随之删除`;
      return rich`从${end}取出 ${element}，${step.freedNodes > 0 ? rich`节点空了，随即被${bold('释放')}` : '列表直接指向两端，再长也不用遍历'}`;
    case 'insert':
      return {
        node: rich`${node}还有空间，${element} 就地插入，只挪动这一个 listpack 里排在它后面的字节`,
        neighbour: rich`${element} 的位置在一个已满节点的边上，于是放进还有空间的邻居，即${node}`,
        'new-node': rich`两边的节点都放不下 ${element}，只好为它${bold('新建一个节点')}`,
        half: rich`${element} 加入刚分出来的那一半，即${node}`,
      }[step.into];
    case 'replace':
      return rich`在${node}的 listpack 里，下标 ${formatNumber(step.index)} 被改写为 ${element}`;
    case 'delete':
      return rich`删除了 ${formatNumber(step.count)} 个元素，${step.freedNodes > 0 ? `释放了 ${formatNumber(step.freedNodes)} 个空节点` : '没有节点被释放'}。节点剩得再少，删除也不会触发合并`;
    case 'split':
      return rich`${element} 要插在一个已满节点的中间，于是节点从这里${bold('分裂')}成两个`;
    case 'merge':
      return rich`分裂之后，Redis 会检查附近的节点：有两个加起来也不超过上限，于是${bold('合并')}成一个`;
    case 'read':
      return rich`下标 ${formatNumber(step.index)} 在${node}：从${step.fromHead ? '头' : '尾'}出发，${step.skippedNodes > 0 ? `只看元素个数就跳过了 ${formatNumber(step.skippedNodes)} 个节点` : '一步就到'}，再从这里读 ${formatNumber(step.count)} 个元素`;
    case 'more':
      return rich`又经过 ${formatNumber(step.count)} 步，列表现在有 ${formatNumber(length)} 个元素，分在 ${formatNumber(nodeCount)} 个节点里`;
  }
}

export const describe: Localized<Describe<'quicklist'>> = {
  en: (picture, event, key) => {
    if (event?.kind === 'quicklist') return rich`${stepInEnglish(event, picture)} (${functionOf(event)}).`;
    const { length, nodeCount, maxNodeLength, maxNodeBytes, compressDepth } = picture;
    const limit = maxNodeLength === null ? formatByteSize(maxNodeBytes) : plural(maxNodeLength, 'element');
    return rich`${key} is a ${bold('quicklist')}: ${plural(length, 'element')} in ${plural(nodeCount, 'linked node')}, each a listpack of up to ${limit}.${compressDepth > 0 && ` All but ${plural(compressDepth, 'node')} at each end are compressed, where that saves space.`}`;
  },
  zh: (picture, event, key) => {
    if (event?.kind === 'quicklist') return rich`${stepInChinese(event, picture)}（${functionOf(event)}）。`;
    const { length, nodeCount, maxNodeLength, maxNodeBytes, compressDepth } = picture;
    const limit =
      maxNodeLength === null ? formatByteSize(maxNodeBytes) : `${formatNumber(maxNodeLength)} 个元素`;
    return rich`${key} 是一个 ${bold('quicklist')}：${formatNumber(length)} 个元素分在双向链表的 ${formatNumber(nodeCount)} 个节点里，每个节点是一个 listpack，上限 ${limit}。${compressDepth > 0 && `两端各留 ${formatNumber(compressDepth)} 个节点，中间的只要能省空间就压缩。`}`;
  },
};
