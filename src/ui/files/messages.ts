import { FILE_LIMITS } from '../../engine/base/file-limits';
import { defineMessages, formatNumber, plural } from '../i18n';

export const MESSAGES = defineMessages({
  en: {
    openOwn: 'Open RDB or AOF',
    openHint:
      'A dump.rdb, an AOF (pick all the files of its folder) or a .rehash file. You can also drop them on the page.',
    dropTitle: 'Drop to open',
    dropHint:
      'A dump.rdb, an AOF or its folder, or a .rehash file. It stays in this browser, and your sandbox is kept.',
    opening: (name: string) => `Opening ${name}`,
    reading: 'Reading and checking…',
    starting: 'Starting a new sandbox from it…',
    cancel: 'Cancel',
    close: 'Close',
    notOpened: 'Not opened. Your sandbox is unchanged',
    obstacles: {
      'previous-not-saved':
        'The browser’s storage is full or blocked, so the present sandbox could not be kept. Save it with “Export all”, press Reset, and open the file again.',
      'no-files': 'That folder has no files.',
      'too-many-files': `That is more than ${FILE_LIMITS.files} files. Open dump.rdb, or only the AOF’s folder.`,
    },
    failed: (name: string) => `The browser could not read or load ${name || 'that'}.`,
    dropTail: 'Open it without them',
    opened: (name: string) => `Opened ${name} as a new sandbox`,
    keys: (keys: number, databases: number[]) =>
      keys === 0
        ? 'No keys.'
        : `${plural(keys, 'key')}, in ${databases.length === 1 ? 'database' : 'databases'} ${databases.join(', ')}.`,
    snapshot: (version: number, writer: string | null) =>
      `RDB version ${version}${writer ? `, written by Redis ${writer}` : ''}. Encodings are those of Redis 7.0 with its default settings.`,
    commands: (count: number) => `${plural(count, 'command')} replayed.`,
    expired: (count: number) =>
      `${plural(count, 'key')} had expired by now, so Redis would not load them either.`,
    unused: 'Not read:',
    leftOut: 'Left out',
    lonePart: 'The other parts of this AOF. For all its data, open the whole folder, with the manifest.',
    droppedTail: (bytes: number) => `The unfinished ${plural(bytes, 'byte')} at the end.`,
    previousKept: 'What you had before is under “Other sandboxes”. ',
    staysHere: 'The file has not left this browser.',
    download: 'Download for Redis',
    downloadTitle: 'Take this data to a real Redis',
    howToStart:
      'Put the file into an empty folder, under exactly this name, and run the command there. It needs Redis 7.0 or later.',
    downloadFile: (name: string) => `Download ${name}`,
    formats: {
      rdb: 'A snapshot, as SAVE writes it.',
      aof: 'The data as commands that you can read, as a rewrite without an RDB preamble writes them. Redis moves the file into appendonlydir and adds a manifest.',
    },
    ttlsMoved:
      'The clock here is not the real one, so deadlines are moved: each key has the TTL that it has now, and that runs from the moment of the download.',
    isDown: 'This server is not running, so it has no data in memory. Start it first.',
  },
  zh: {
    openOwn: '打开 RDB 或 AOF',
    openHint: 'dump.rdb、AOF（请选中其目录里的所有文件）或 .rehash 文件。也可以直接拖到页面上。',
    dropTitle: '松开即可打开',
    dropHint: 'dump.rdb、AOF 或它的目录，或者 .rehash 文件。文件不会离开这个浏览器，现在的沙盒也会保留。',
    opening: (name) => `正在打开 ${name}`,
    reading: '正在读取并检查…',
    starting: '正在用它启动新沙盒…',
    cancel: '取消',
    close: '关闭',
    notOpened: '没有打开，沙盒保持原样',
    obstacles: {
      'previous-not-saved':
        '浏览器的存储已满或被禁用，现在的沙盒无法保留。请先用“全部导出”保存它，再按“重置”，然后重新打开文件。',
      'no-files': '这个目录里没有文件。',
      'too-many-files': `文件超过了 ${FILE_LIMITS.files} 个。请打开 dump.rdb，或者只打开 AOF 的目录。`,
    },
    failed: (name) => `浏览器没能读取或加载${name ? ` ${name}` : '它'}。`,
    dropTail: '丢掉它们并打开',
    opened: (name) => `已把 ${name} 打开为新沙盒`,
    keys: (keys, databases) =>
      keys === 0 ? '没有键。' : `共 ${formatNumber(keys)} 个键，位于数据库 ${databases.join('、')}。`,
    snapshot: (version, writer) =>
      `RDB 版本 ${version}${writer ? `，由 Redis ${writer} 写出` : ''}。编码以 Redis 7.0 的默认配置为准。`,
    commands: (count) => `重放了 ${formatNumber(count)} 条命令。`,
    expired: (count) => `有 ${formatNumber(count)} 个键现在已经过期，Redis 同样不会加载它们。`,
    unused: '没有读取：',
    leftOut: '没有载入的内容',
    lonePart: '这个 AOF 的其他部分。要得到全部数据，请连同清单一起打开整个目录。',
    droppedTail: (bytes) => `末尾没写完的 ${formatNumber(bytes)} 个字节。`,
    previousKept: '之前的内容在“其他沙盒”里。',
    staysHere: '文件没有离开这个浏览器。',
    download: '下载给 Redis 用',
    downloadTitle: '把这些数据带到真正的 Redis',
    howToStart: '把文件放进一个空目录，文件名保持不变，然后在那里运行命令。需要 Redis 7.0 或更新的版本。',
    downloadFile: (name) => `下载 ${name}`,
    formats: {
      rdb: '一份快照，和 SAVE 写出的一样。',
      aof: '用可以直接阅读的命令表示的数据，和不带 RDB 前导的重写结果一样。Redis 会把它移进 appendonlydir，并生成清单。',
    },
    ttlsMoved: '这里的时钟不是真实时间，所以过期时间会被平移：每个键保留它现在的 TTL，从下载那一刻开始计时。',
    isDown: '这台服务器没有运行，内存里没有数据。请先启动它。',
  },
});

export type Texts = (typeof MESSAGES)['en'];
