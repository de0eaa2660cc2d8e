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

/** Why a file was refused, and what of an opened one was left out. */
export const FINDING_MESSAGES = defineMessages({
  en: { causes: CAUSES, omissions: OMISSIONS },
  zh: { causes: CAUSES_ZH, omissions: OMISSIONS_ZH },
});
