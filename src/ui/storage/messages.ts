import { defineMessages, formatNumber, plural } from '../i18n';

export const MESSAGES = defineMessages({
  en: {
    bases: {
      overlong:
        'New base: the history had grown too long, so it starts again from an RDB of the data and the config. As after a restart of Redis, key order and encodings may differ, and connections are new.',
      differs:
        'New base: replaying the history in this version of Rehash gives other data than was saved, so the saved RDB and config were loaded instead. Key order and encodings may differ.',
      skipped:
        'New base: the replay was cut short, so the saved RDB and config were loaded instead. Key order and encodings may differ.',
    },
    baseFromFile: (name: string) =>
      `New base: the data of ${name}, with the default config. The clock, which counts from the start of 2024, was set to the real time, so each TTL is what real Redis would give.`,
    copied: 'This sandbox is open in another tab, so this tab goes on with a copy of its own.',
    unreadable: 'The saved sandbox could not be opened, so this is an empty one. The saved one is untouched.',
    wasReset: 'This is an empty sandbox. If the last one had anything in it, it is under “Other sandboxes”.',
    refusals: {
      damaged: 'It is damaged or cut short, or it is not from Rehash.',
      newer: 'It was made by a newer version of Rehash.',
      'too-large': 'It is larger than Rehash can open.',
      'too-long': 'Its history would take too long to replay.',
    },
    notOpened: (reason: string) => `That file was not opened, and nothing has changed. ${reason}`,
    notWritten: 'It is too large for one file.',
    noRoom: 'The browser’s storage is full or blocked, so the import could not be completed.',
    imported: (count: number) =>
      `Imported settings, progress and ${plural(count, 'sandbox', 'sandboxes')}, listed below. Nothing here was replaced.`,
    inUse: 'That sandbox is open in another tab.',
    share: 'Share',
    shareHint: 'Make a link to this world, view and frame',
    link: 'Link',
    copy: 'Copy',
    linkCopied: 'Copied. It opens this world at this view and frame, with no server involved.',
    linkReady: 'It opens this world at this view and frame, with no server involved.',
    tooLargeForLink: 'This world is too large for a link. Send it as a file, which “Open a file” opens.',
    download: 'Save as a file',
    reset: 'Reset',
    resetHint: 'Start an empty sandbox, and keep this one under “Other sandboxes”',
    openFile: 'Open a file',
    exportAll: 'Export all',
    exportHint: 'Sandboxes, history, editor text, settings and progress, as one file',
    others: 'Other sandboxes',
    contents: (actions: number, keys: number) => `${plural(actions, 'action')}, ${plural(keys, 'key')}`,
    open: 'Open',
    remove: 'Delete',
    confirmRemoval: 'Delete this sandbox for good?',
  },
  zh: {
    bases: {
      overlong:
        '新的起点：历史太长了，现在从数据的 RDB 和配置重新开始。和重启 Redis 一样，键的顺序和编码可能变化，连接也是新的。',
      differs:
        '新的起点：在这个版本的 Rehash 里重放历史，得到的数据与保存的不同，因此改为加载保存的 RDB 和配置。键的顺序和编码可能变化。',
      skipped: '新的起点：重放被中止，因此改为加载保存的 RDB 和配置。键的顺序和编码可能变化。',
    },
    baseFromFile: (name) =>
      `新的起点：${name} 的数据，使用默认配置。时钟从 2024 年初算起，现已拨到真实时间，所以每个 TTL 都和真正的 Redis 一致。`,
    copied: '这个沙盒已在另一个标签页打开，本标签页使用它的一份副本。',
    unreadable: '保存的沙盒无法打开，这是一个空沙盒。保存的那份没有被改动。',
    wasReset: '这是一个空沙盒。上一个如果有内容，可以在“其他沙盒”里找到。',
    refusals: {
      damaged: '它已损坏、不完整，或者不是 Rehash 生成的。',
      newer: '它来自更新版本的 Rehash。',
      'too-large': '它超出了 Rehash 能打开的大小。',
      'too-long': '它的历史重放起来耗时太长。',
    },
    notOpened: (reason) => `没有打开这个文件，一切保持原样。${reason}`,
    notWritten: '内容太大，一个文件装不下。',
    noRoom: '浏览器的存储已满或被禁用，导入没有完成。',
    imported: (count) =>
      `已导入设置、学习进度和 ${formatNumber(count)} 个沙盒（见下方），原有内容都没有被替换。`,
    inUse: '这个沙盒正在另一个标签页中使用。',
    share: '分享',
    shareHint: '生成一个链接，指向当前的数据、视图和帧',
    link: '链接',
    copy: '复制',
    linkCopied: '已复制。打开它就能看到同样的数据、视图和帧，不经过任何服务器。',
    linkReady: '打开它就能看到同样的数据、视图和帧，不经过任何服务器。',
    tooLargeForLink: '内容太大，链接装不下。请以文件发送，对方用“打开文件”即可查看。',
    download: '保存为文件',
    reset: '重置',
    resetHint: '换一个空沙盒，当前这个保留在“其他沙盒”里',
    openFile: '打开文件',
    exportAll: '全部导出',
    exportHint: '把沙盒、命令历史、编辑器内容、设置和学习进度导出为一个文件',
    others: '其他沙盒',
    contents: (actions, keys) => `${formatNumber(actions)} 个操作，${formatNumber(keys)} 个键`,
    open: '打开',
    remove: '删除',
    confirmRemoval: '永久删除这个沙盒？',
  },
});
