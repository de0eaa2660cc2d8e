import type { SkiplistLink, SkiplistNodePicture } from '../../../../engine/frames/value';
import { defineMessages, formatNumber, plural } from '../../../i18n';
import { keyLabel } from '../../kit/labels';
import { scoreText } from './search';

type Node = SkiplistNodePicture;

const nameOf = (node: Node | null): string => (node ? keyLabel(node.member, 80) : 'header');
const targetOf = (link: SkiplistLink, target?: Node): string =>
  link.to === null ? 'NULL' : `${target ? nameOf(target) : ''} #${formatNumber(link.to)}`;

/** The words inside and around the drawing. */
export const words = defineMessages({
  en: {
    name: 'Skiplist',
    header: 'header',
    headerTip: 'header\nHolds no member. It has room for all 32 levels; only those in use are drawn.',
    nodeTip: (node: Node) =>
      `${nameOf(node)}\nscore ${scoreText(node.score)}\nnode #${formatNumber(node.rank)}, so ZRANK gives ${formatNumber(node.rank - 1)}\n${plural(node.links.length, 'level')}, and one backward link`,
    linkTip: (node: Node | null, level: number, link: SkiplistLink, target?: Node) =>
      `${nameOf(node)}: level[${level}]\nforward → ${targetOf(link, target)}\nspan ${formatNumber(link.span)}: ${link.to === null ? 'the nodes that remain after this one' : 'how far this link advances the rank'}`,
    gapTip: (hidden: number) =>
      `${plural(hidden, 'node')} not drawn\nDotted links pass through some of them.`,
    levelTip: (level: number, count: number, expected: number) =>
      `Level ${level}\n${plural(count, 'node')} on it\n${formatNumber(expected)} expected, at 1/4 of the level below\nThe bars are on a logarithmic scale.`,
    chartCaption: ['nodes per level', '│ expected at ¼'],
    members: 'members',
    membersTip: 'ZCARD\nA dict beside the skiplist holds the same members, and finds a score in O(1).',
    levels: 'levels',
    linksPerNode: 'links a node',
    linksTip: 'Forward links for each node\nWith a chance of 1/4 a level, the average tends to 1.33.',
    perLevel: 'nodes per level',
    goal: 'goal',
    compare: 'compare',
    right: '→ go right',
    down: '↓ drop',
    stop: '■ stop',
    spans: 'spans',
    roll: (level: number) => `L${level}?`,
    won: '✓ ¼',
    lost: '✗ ¾',
    height: 'height',
    key: 'In each level: its span · ← backward link · #rank',
    legend: { path: 'search path', refused: 'not followed', added: 'new', changed: 'link or span changed' },
  },
  zh: {
    name: '跳表',
    header: '头节点',
    headerTip: '头节点（header）\n不存成员。它预留了全部 32 层，图中只画出用到的层。',
    nodeTip: (node) =>
      `${nameOf(node)}\n分数 ${scoreText(node.score)}\n第 ${formatNumber(node.rank)} 个节点，ZRANK 返回 ${formatNumber(node.rank - 1)}\n共 ${node.links.length} 层，另有一个后退指针`,
    linkTip: (node, level, link, target) =>
      `${nameOf(node)}：level[${level}]\n前进指针 → ${targetOf(link, target)}\n跨度 ${formatNumber(link.span)}：${link.to === null ? '后面还剩多少个节点' : '沿这个指针走，排名增加多少'}`,
    gapTip: (hidden) => `省略了 ${formatNumber(hidden)} 个节点\n虚线表示途经其中的一些节点。`,
    levelTip: (level, count, expected) =>
      `L${level} 层\n实际 ${formatNumber(count)} 个节点\n按每层 1/4 计算，期望 ${formatNumber(expected)} 个\n条形采用对数刻度。`,
    chartCaption: ['每层节点数', '│ 按 ¼ 的期望值'],
    members: '成员',
    membersTip: 'ZCARD\n跳表旁边还有一个字典，存着同样的成员，O(1) 就能查到分数。',
    levels: '层数',
    linksPerNode: '平均指针数',
    linksTip: '每个节点的前进指针数\n每层的晋升概率是 1/4，平均值趋近 1.33。',
    perLevel: '每层节点数',
    goal: '目标',
    compare: '比较',
    right: '→ 向右',
    down: '↓ 降层',
    stop: '■ 停下',
    spans: '跨度之和',
    roll: (level) => `升到 L${level}？`,
    won: '✓ ¼',
    lost: '✗ ¾',
    height: '层高',
    key: '每层格子里是跨度 · ← 后退指针 · #排名',
    legend: { path: '查找路径', refused: '没有走', added: '新增', changed: '指针或跨度有变' },
  },
});

export type Words = (typeof words)['en'];
