import { defineMessages, formatNumber, plural } from '../../../i18n';

export const words = defineMessages({
  en: {
    name: 'A stream: its radix tree, one listpack and its pending entries',
    entries: 'entries',
    listpacks: 'listpacks',
    treeNodes: 'tree nodes',
    tree: 'Radix tree: master IDs as 16 bytes, in hex',
    emptyTree: 'No entries: the tree is only its root',
    run: (bytes: number) =>
      `A compressed node\nEvery ID below it shares ${plural(bytes, 'byte')} here, so there is nothing to choose.`,
    fork: (children: number) => `A fork with ${children} children\nOne byte of the ID chooses among them.`,
    node: (live: number, deleted: number, bytes: number) =>
      `A listpack of ${plural(bytes, 'byte')}: ${formatNumber(live)} live, ${formatNumber(deleted)} deleted`,
    more: (count: number) => `${formatNumber(count)} more`,
    listpack: (id: string) => `Inside listpack ${id}`,
    master: 'master',
    masterTip:
      'The master entry\nIt holds the counts, and the first entry’s fields for the later ones to share.',
    deleted: 'deleted',
    entryTip: (bytes: number, hasSameFields: boolean) =>
      `${plural(bytes, 'byte')}: flags, the two differences from the master ID, and ${hasSameFields ? 'only the values (SAMEFIELDS)' : 'its own fields and values'}`,
    group: (name: string, pending: number, lag: number | null) =>
      `Group ${name}: ${formatNumber(pending)} pending, lag ${lag === null ? 'unknown' : formatNumber(lag)}`,
    groupTip: (lastId: string, consumers: number) =>
      `Last delivered: ${lastId}\n${plural(consumers, 'consumer')}`,
    nothingPending: 'nothing pending',
    deliveries: (count: string) => `Pending. Deliveries so far: ${count}`,
    notShown: (count: number) => `${plural(count, 'more group or consumer', 'more groups or consumers')}`,
    hint: 'Under each entry: its distance from the master ID, in ms and in sequence',
  },
  zh: {
    name: '一个 Stream：基数树、一个 listpack 和待确认消息',
    entries: '消息',
    listpacks: 'listpack',
    treeNodes: '树节点',
    tree: '基数树：16 字节的主 ID（十六进制）',
    emptyTree: '没有消息：树只剩根节点',
    run: (bytes) => `压缩节点\n它下面的所有 ID 在这里都有相同的 ${bytes} 个字节，无需分叉。`,
    fork: (children) => `分叉节点，有 ${children} 个子节点\n由 ID 的一个字节决定走哪一个。`,
    node: (live, deleted, bytes) =>
      `${formatNumber(bytes)} 字节的 listpack：有效 ${formatNumber(live)} 条，已删除 ${formatNumber(deleted)} 条`,
    more: (count) => `还有 ${formatNumber(count)} 个`,
    listpack: (id) => `listpack ${id} 的内部`,
    master: '主条目',
    masterTip: '主条目（master entry）\n记录条数和第一条消息的字段名，供后面的消息共用。',
    deleted: '已删除',
    entryTip: (bytes, hasSameFields) =>
      `${formatNumber(bytes)} 字节：标志位、与主 ID 的两个差值，以及${hasSameFields ? '各个值（SAMEFIELDS）' : '它自己的字段名和值'}`,
    group: (name, pending, lag) =>
      `消费组 ${name}：待确认 ${formatNumber(pending)}，lag ${lag === null ? '未知' : formatNumber(lag)}`,
    groupTip: (lastId, consumers) => `最后投递的 ID：${lastId}\n${formatNumber(consumers)} 个消费者`,
    nothingPending: '没有待确认的消息',
    deliveries: (count) => `待确认，已投递 ${count} 次`,
    notShown: (count) => `还有 ${formatNumber(count)} 个消费组或消费者`,
    hint: '消息下方的两个数：相对主 ID 的毫秒差和序号差',
  },
});

export type Words = typeof words.en;
