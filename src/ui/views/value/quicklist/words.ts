import { defineMessages, formatNumber, plural } from '../../../i18n';

export const words = defineMessages({
  en: {
    node: (number: number) => `node ${formatNumber(number)}`,
    count: (length: number) => plural(length, 'element'),
    nodeTip: (first: number, last: number, bytes: number) =>
      `quicklistNode\nIndexes ${formatNumber(first)} to ${formatNumber(last)}, in one listpack of ${plural(bytes, 'byte')}. The node points to it and to both neighbours.`,
    fillTip: 'How full the node is\nThe limit comes from list-max-listpack-size.',
    index: (index: number) => `index ${formatNumber(index)}`,
    hiddenElements: (count: number) => `${plural(count, 'element')} not drawn`,
    nodes: 'nodes',
    hiddenNodes: (count: number) => `${plural(count, 'node')} not drawn`,
    compressed: (from: number, to: number) =>
      `Compressed with LZF\n${formatNumber(from)} → ${plural(to, 'byte')}. It must be unpacked for any read or change.`,
    elements: 'elements',
    limit: 'node limit',
    limitTip: 'A list keeps the value that this setting had when the list was created.',
    depthTip: 'This many nodes at each end stay uncompressed.',
    hint: 'Each column is one node and its listpack, read from top to bottom',
    rowHint: 'Each element is above its index. LPUSH adds on the left, RPUSH on the right',
  },
  zh: {
    node: (number) => `节点 ${formatNumber(number)}`,
    count: (length) => `${formatNumber(length)} 个元素`,
    nodeTip: (first, last, bytes) =>
      `quicklistNode\n下标 ${formatNumber(first)} 到 ${formatNumber(last)}，存在一个 ${formatNumber(bytes)} 字节的 listpack 里。节点指向它，也指向前后两个节点。`,
    fillTip: '节点装了多满\n上限由 list-max-listpack-size 决定。',
    index: (index) => `下标 ${formatNumber(index)}`,
    hiddenElements: (count) => `省略了 ${formatNumber(count)} 个元素`,
    nodes: '节点',
    hiddenNodes: (count) => `省略了 ${formatNumber(count)} 个节点`,
    compressed: (from, to) =>
      `已用 LZF 压缩\n${formatNumber(from)} → ${formatNumber(to)} 字节，读写之前都要先解压。`,
    elements: '元素',
    limit: '节点上限',
    limitTip: '列表沿用的是它创建时的配置值。',
    depthTip: '两端各留这么多个节点不压缩。',
    hint: '每一列是一个节点和它的 listpack，从上往下读',
    rowHint: '元素下方是它的下标。LPUSH 加在左端，RPUSH 加在右端',
  },
});

export type Words = (typeof words)['en'];
