import { defineMessages } from '../../../i18n/messages';

export const words = defineMessages({
  en: {
    name: 'The registers of a HyperLogLog',
    estimate: 'estimate',
    form: 'form',
    sparse: 'sparse',
    dense: 'dense',
    bytes: 'bytes',
    hash: (element: string) => `hash of ${element}, read from the right`,
    register: (register: string) => `register ${register}`,
    rank: (zeros: number) => `${zeros} ${zeros === 1 ? 'zero' : 'zeros'}: rank ${zeros + 1}`,
    packed: 'stored in 6 bits each',
    overview: (count: string, stretch: number) => `all ${count} registers: the highest of each ${stretch}`,
    histogram: 'how many registers hold each rank',
    holding: (count: string, rank: number) => `${count} hold rank ${rank}`,
    runTip: (opcode: string, length: string, value: number) =>
      `${opcode}\nOne opcode stands for a run: ${length} × ${value}`,
  },
  zh: {
    name: 'HyperLogLog 的寄存器',
    estimate: '估计值',
    form: '编码',
    sparse: '稀疏',
    dense: '稠密',
    bytes: '字节',
    hash: (element) => `${element} 的哈希值，从右往左读`,
    register: (register) => `寄存器 ${register}`,
    rank: (zeros) => `${zeros} 个 0：秩为 ${zeros + 1}`,
    packed: '每个占 6 位',
    overview: (count, stretch) => `全部 ${count} 个寄存器：每 ${stretch} 个取最大值`,
    histogram: '每种秩各有多少个寄存器',
    holding: (count, rank) => `${count} 个寄存器的秩为 ${rank}`,
    runTip: (opcode, length, value) => `${opcode}\n一个操作码表示连续的一段：${length} 个 ${value}`,
  },
});

export type Words = typeof words.en;
