import type { ScanCall } from '../../../engine/frames/scan';
import { defineMessages, formatNumber, formatPercent, plural } from '../../i18n';

/** The words inside the picture. They load with it, apart from the sentences. */
export const scanLabels = defineMessages({
  en: {
    picture: 'The buckets in the order that SCAN visits them, each with its keys',
    cursor: 'cursor',
    cursorTip: 'The cursor\nThe buckets are drawn in visiting order, so all that lies to its left is done.',
    behind: 'Behind the cursor: it will not be read again',
    ahead: 'Still to come',
    partly: 'Partly done: it merges buckets from both sides of the cursor, and will be read whole',
    turn: (turn: number, size: number) =>
      `Number ${formatNumber(turn)} of ${formatNumber(size)} in visiting order`,
    times: (times: number): string =>
      times === 0 ? 'Not collected in this iteration' : `Collected ${plural(times, 'time')}`,
    window: 'Move the window along the visiting order',
    overviewTip: (size: number, progress: number) =>
      `All ${formatNumber(size)} buckets in visiting order\n${formatPercent(progress, 1)} are behind the cursor. Drag to look elsewhere.`,
    memoryOrder: 'In memory order, the same walk leaps to and fro',
    sum: 'Add 1 on the left, carry right',
    carry: 'carry →',
    next: 'next',
    reversed: 'mirrored',
    sumTip:
      'Reverse-binary counting\nRead in a mirror, the cursor simply counts 0, 1, 2, 3: the number of buckets done.',
    collected: (count: number) => `${plural(count, 'key')} collected`,
    unfiltered: ', before filtering',
    noTable: 'There is no table to walk: a dict gets one with its first key.',
    duplicates: (count: number) => `${plural(count, 'duplicate')} ↻`,
    call: ({ count, steps, collected, returned }: ScanCall) =>
      `COUNT ${formatNumber(count)}: ${plural(steps, 'step')}, ${formatNumber(collected)} collected, ${formatNumber(returned)} returned`,
    callTip:
      'The latest call\nCOUNT is only a hint. Buckets are read whole, and MATCH, TYPE and expiry filter afterwards.',
    buttons: { idle: 'Start a scan', running: 'Next SCAN call', finished: 'Scan again' },
    legend: { rest: 'not collected', examined: 'this step', new: 'collected' },
  },
  zh: {
    picture: '按 SCAN 访问顺序排列的桶，以及桶里的键',
    cursor: '游标',
    cursorTip: '游标\n桶按访问顺序排列，所以它左边的都已扫完。',
    behind: '游标已经走过，不会再读',
    ahead: '还没轮到',
    partly: '扫过一部分：它由游标两侧的桶合并而成，会被整个读一遍',
    turn: (turn, size) => `在 ${formatNumber(size)} 个桶中第 ${formatNumber(turn)} 个被访问`,
    times: (times) => (times === 0 ? '本轮遍历没有取到过' : `已取到 ${times} 次`),
    window: '沿访问顺序移动查看窗口',
    overviewTip: (size, progress) =>
      `按访问顺序排列的全部 ${formatNumber(size)} 个桶\n游标已走过 ${formatPercent(progress, 1)}，拖动可查看别处。`,
    memoryOrder: '按内存中的顺序看，游标在来回跳',
    sum: '高位加 1，向右进位',
    carry: '进位 →',
    next: '新游标',
    reversed: '倒过来读',
    sumTip: '反向二进制计数\n把二进制位倒过来读，游标就是普通的 0、1、2、3，也就是已扫完的桶数。',
    collected: (count) => `已取到 ${formatNumber(count)} 个键`,
    unfiltered: '（过滤前）',
    noTable: '还没有表可遍历：字典有了第一个键才会建表。',
    duplicates: (count) => `${formatNumber(count)} 个重复 ↻`,
    call: ({ count, steps, collected, returned }) =>
      `COUNT ${formatNumber(count)}：走 ${formatNumber(steps)} 步，取到 ${formatNumber(collected)} 个，返回 ${formatNumber(returned)} 个`,
    callTip: '最近一次调用\nCOUNT 只是提示：桶总是整个读完，之后才按 MATCH、TYPE 和是否过期来过滤。',
    buttons: { idle: '开始遍历', running: '下一次 SCAN', finished: '重新遍历' },
    legend: { rest: '未取到', examined: '这一步', new: '已取到' },
  },
});

export type ScanLabels = typeof scanLabels.en;
