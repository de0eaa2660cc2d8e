import { formatNumber as number, type Localized, plural } from '../../../i18n';
import { bold, code, keyName, rich } from '../../kit';
import type { Describe } from '../encoding';

const SETTING = 'hll-sparse-max-bytes';

export const describe: Localized<Describe<'hyperloglog'>> = {
  en: ({ estimate, registerCount, indexBits, histogram, length, runs }, event, key) => {
    const all = number(registerCount);
    switch (event?.kind) {
      case 'observe': {
        const { element, register, rank, former } = event;
        const outcome =
          rank > former
            ? `That beats its ${former}, so it is stored`
            : `It holds ${former} already, so nothing changes`;
        return rich`The low ${indexBits} bits of ${keyName(element)}’s hash pick register ${bold(number(register))}. The first 1 after them is at place ${bold(rank)}, a 1 in ${number(2 ** rank)} chance. ${outcome} (${code('hllPatLen')}).`;
      }
      case 'promote':
        return rich`${event.limit !== null && rich`One more run would take the string past ${code(SETTING)} (${number(event.limit)}). `}${key} turns ${bold('dense')} for good: ${plural(event.sparseLength, 'byte')} of runs become ${number(length)}, with 6 bits for every register (${code('hllSparseToDense')}).`;
      case 'estimate':
        return event.wasCached
          ? rich`No register has changed since the last count, so the answer comes straight from the header of ${key} (${code('pfcountCommand')}).`
          : rich`High ranks are rare, so they suggest many elements. A harmonic mean over all ${all} registers gives ${bold(number(estimate))}, with a standard error of 0.81%, and the header caches it (${code('hllCount')}).`;
      case 'union':
        return event.estimate === null
          ? rich`Each register of ${key} takes the highest rank among ${plural(event.keys, 'key')}, just as if all their elements had been added here (${code('hllMerge')}).`
          : rich`The highest rank of each register among ${plural(event.keys, 'key')} goes into a temporary copy, which counts ${bold(number(event.estimate))}. ${key} is unchanged (${code('hllMerge')}).`;
      default:
        return rich`${key} has seen about ${bold(plural(estimate, 'distinct element'))} and keeps none: it is a ${runs ? 'sparse' : 'dense'} HyperLogLog, a string of ${plural(length, 'byte')} in which ${number(registerCount - histogram[0])} of ${all} registers hold a rank.`;
    }
  },
  zh: ({ estimate, registerCount, indexBits, histogram, length, runs }, event, key) => {
    const all = number(registerCount);
    switch (event?.kind) {
      case 'observe': {
        const { element, register, rank, former } = event;
        const outcome =
          rank > former ? `比原来的 ${former} 大，于是记下` : `寄存器里已经是 ${former}，不用改`;
        return rich`${keyName(element)} 的哈希值低 ${indexBits} 位选中寄存器 ${bold(number(register))}。再往后，第一个 1 出现在第 ${bold(rank)} 位，概率是 1/${number(2 ** rank)}。${outcome}（${code('hllPatLen')}）。`;
      }
      case 'promote':
        return rich`${event.limit !== null && rich`再加一段就会超过 ${code(SETTING)}（${number(event.limit)}）。`}${key} 永久转为${bold('稠密')}编码：${number(event.sparseLength)} 字节的游程变成 ${number(length)} 字节，每个寄存器占 6 位（${code('hllSparseToDense')}）。`;
      case 'estimate':
        return event.wasCached
          ? rich`上次计数之后没有寄存器变过，所以直接返回 ${key} 头部缓存的结果（${code('pfcountCommand')}）。`
          : rich`秩越大越罕见，也就说明元素越多。对全部 ${all} 个寄存器取调和平均，得到 ${bold(number(estimate))}（标准误差 0.81%），并缓存在头部（${code('hllCount')}）。`;
      case 'union':
        return event.estimate === null
          ? rich`${key} 的每个寄存器取 ${event.keys} 个键中的最大值，效果等同于把它们的元素全部加进来（${code('hllMerge')}）。`
          : rich`每个寄存器取 ${event.keys} 个键中的最大值，放进临时副本，估计为 ${bold(number(event.estimate))}。${key} 本身不变（${code('hllMerge')}）。`;
      default:
        return rich`${key} 见过约 ${bold(number(estimate))} 个不同的元素，却一个也不保存：它是${runs ? '稀疏' : '稠密'}编码的 HyperLogLog，一个 ${number(length)} 字节的字符串，${all} 个寄存器中有 ${number(registerCount - histogram[0])} 个不为 0。`;
    }
  },
};
