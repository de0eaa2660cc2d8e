import { FILE_LIMITS } from '../../engine/base/file-limits';
import type { Cause, OmissionKind } from '../../engine/persistence/import/findings';
import { defineMessages, formatByteSize, formatNumber, plural } from '../i18n';

/** Each follows the name of the file. */
type Causes = Record<Cause, (offset: number, detail: string) => string>;
type Omissions = Record<OmissionKind, (count: number, name: string) => string>;

const FILE_LIMIT = formatByteSize(FILE_LIMITS.fileBytes);
const DATA_LIMIT = formatByteSize(FILE_LIMITS.dataBytes);
const NEWEST = FILE_LIMITS.newestRdbVersion;
const n = (value: number | string): string => formatNumber(Number(value));

const CAUSES: Causes = {
  'not-redis': () =>
    'is no RDB, AOF or Rehash file: at byte 0, an RDB has “REDIS” and an AOF has “*”. A text file of commands opens in the console’s Editor.',
  empty: () =>
    'is empty. An AOF’s increment is, just after a rewrite: open all the files of its folder together.',
  packed: () => 'is compressed or an archive. Unpack it, and open what is inside.',
  'utf-16': () =>
    'has been turned into UTF-16 text, as an editor or PowerShell’s “>” does. Copy the original again, byte for byte.',
  'line-endings': (offset) =>
    `cannot be read from byte ${n(offset)} on, because an editor or a transfer has changed its line endings. An AOF needs CR LF. Copy the original again, byte for byte.`,
  several: () => 'are more than one data set. Open one of them, or the files of one AOF with their manifest.',
  'missing-part': (_, name) =>
    `lists ${name}, which is not among the files. Drop the whole folder, or pick all its files together, under their own names.`,
  'bad-manifest': (_, reason) => `is a damaged manifest: ${reason}.`,
  'file-too-large': (_, size) =>
    `comes to ${formatByteSize(Number(size))} (${n(size)} bytes), and Rehash opens up to ${FILE_LIMIT}.`,
  'data-too-large': (offset) =>
    `holds more than a browser tab has room for: by byte ${n(offset)}, its data takes ${DATA_LIMIT} of Redis’s memory.`,
  'newer-version': (offset, version) =>
    `has RDB version ${version} (at byte ${offset}), and Rehash reads up to version ${NEWEST}.`,
  'cut-off': (offset, size) =>
    `ends after ${n(size)} bytes, in the middle of what is at byte ${n(offset)}. It was cut off, or a length in it is damaged.`,
  'unfinished-tail': (offset, bytes) =>
    `is cut off: its last ${plural(Number(bytes), 'byte')}, from byte ${n(offset)} on, are an unfinished command or MULTI, as a crash leaves them. With aof-load-truncated, Redis starts without them.`,
  checksum: (offset) =>
    `is damaged: the checksum that ends at byte ${n(offset)} does not match the bytes before it.`,
  'unknown-command': (offset, name) =>
    `has the command “${name}” at byte ${n(offset)}, which Redis 7.0 does not know. If a newer server wrote it, open that server’s dump.rdb instead.`,
  damaged: (offset, reason) => `cannot be read at byte ${n(offset)}: ${reason}.`,
};

const CAUSES_ZH: Causes = {
  'not-redis': () =>
    '不是 RDB、AOF 或 Rehash 文件：RDB 的第 0 字节起是“REDIS”，AOF 则是“*”。写有命令的文本文件请用控制台的“编辑器”打开。',
  empty: () => '是空的。刚重写完的 AOF 增量文件就是这样：请把它所在目录里的文件一起打开。',
  packed: () => '是压缩包。请先解压，再打开里面的文件。',
  'utf-16': () => '被转成了 UTF-16 文本，编辑器或 PowerShell 的“>”会这样做。请按字节原样重新复制一份。',
  'line-endings': (offset) =>
    `从第 ${n(offset)} 字节起无法读取：编辑器或传输工具改动了换行符，而 AOF 需要 CR LF。请按字节原样重新复制一份。`,
  several: () => '不止一份数据。请只打开其中一个，或者把同一个 AOF 的各个文件连同清单一起打开。',
  'missing-part': (_, name) =>
    `列出了 ${name}，但所选文件里没有它。请拖入整个目录，或者一次选中其中所有文件，并保持原名。`,
  'bad-manifest': (_, reason) => `是一份损坏的清单：${reason}。`,
  'file-too-large': (_, size) =>
    `共 ${formatByteSize(Number(size))}（${n(size)} 字节），而 Rehash 最多能打开 ${FILE_LIMIT}。`,
  'data-too-large': (offset) =>
    `的数据超出了一个浏览器标签页的容量：读到第 ${n(offset)} 字节时，已占用 ${DATA_LIMIT} 的 Redis 内存。`,
  'newer-version': (offset, version) =>
    `的 RDB 版本是 ${version}（第 ${offset} 字节），而 Rehash 最高只能读版本 ${NEWEST}。`,
  'cut-off': (offset, size) =>
    `只有 ${n(size)} 字节，第 ${n(offset)} 字节处的内容还没写完就结束了。文件被截断了，或者其中某个长度已损坏。`,
  'unfinished-tail': (offset, bytes) =>
    `被截断了：从第 ${n(offset)} 字节起的最后 ${n(bytes)} 个字节是没写完的命令或 MULTI，崩溃后常会这样。开启 aof-load-truncated 时，Redis 会丢掉它们再启动。`,
  checksum: (offset) => `已损坏：到第 ${n(offset)} 字节为止的校验和与前面的内容不符。`,
  'unknown-command': (offset, name) =>
    `的第 ${n(offset)} 字节处有一条 Redis 7.0 不认识的命令“${name}”。如果它来自更新的服务器，请改为打开那台服务器的 dump.rdb。`,
  damaged: (offset, reason) => `在第 ${n(offset)} 字节处无法读取：${reason}。`,
};

const OMISSIONS: Omissions = {
  'module-value': (count, name) =>
    `${plural(count, 'key')} of the module type ${name}, as Rehash has no modules:`,
  'module-data': (_, name) => `What the module type ${name} saved outside any key.`,
  'module-command': (count, name) => `${plural(count, 'call')} of the module command ${name}, on:`,
  'field-ttl': (count) =>
    `${plural(count, 'TTL')} on hash fields, which came with Redis 7.4. The fields are all here and never expire, even those whose time has passed. In:`,
  'active-time': (count) =>
    `When ${plural(count, 'stream consumer')} last got an entry, which Redis keeps since 7.2. In:`,
  'failed-command': (count, error) => `${plural(count, 'command')} that Redis 7.0 refuses (${error}), on:`,
};

const OMISSIONS_ZH: Omissions = {
  'module-value': (count, name) => `${n(count)} 个模块类型 ${name} 的键（Rehash 没有模块）：`,
  'module-data': (_, name) => `模块类型 ${name} 保存在键之外的数据。`,
  'module-command': (count, name) => `${n(count)} 条模块命令 ${name}，涉及：`,
  'field-ttl': (count) =>
    `${n(count)} 个哈希字段的 TTL（Redis 7.4 才有）。字段都还在，而且不再过期，已经到期的也一样。涉及：`,
  'active-time': (count) => `${n(count)} 个 Stream 消费者最近一次取到消息的时间（Redis 7.2 才有），涉及：`,
  'failed-command': (count, error) => `${n(count)} 条被 Redis 7.0 拒绝的命令（${error}），涉及：`,
};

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
    causes: CAUSES,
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
    omissions: OMISSIONS,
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
    causes: CAUSES_ZH,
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
      keys === 0 ? '没有键。' : `共 ${n(keys)} 个键，位于数据库 ${databases.join('、')}。`,
    snapshot: (version, writer) =>
      `RDB 版本 ${version}${writer ? `，由 Redis ${writer} 写出` : ''}。编码以 Redis 7.0 的默认配置为准。`,
    commands: (count) => `重放了 ${n(count)} 条命令。`,
    expired: (count) => `有 ${n(count)} 个键现在已经过期，Redis 同样不会加载它们。`,
    unused: '没有读取：',
    leftOut: '没有载入的内容',
    omissions: OMISSIONS_ZH,
    lonePart: '这个 AOF 的其他部分。要得到全部数据，请连同清单一起打开整个目录。',
    droppedTail: (bytes) => `末尾没写完的 ${n(bytes)} 个字节。`,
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
