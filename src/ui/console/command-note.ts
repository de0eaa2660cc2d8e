import { type Bytes, textFromBytes } from '../../engine/base/bytes';
import { formatDouble } from '../../engine/base/floats';
import { commandCalledBy, titleOf } from '../../engine/catalog/commands';
import type { CommandDeclaration } from '../../engine/catalog/declaration';
import { laterFeatureIn, moduleOf } from '../../engine/catalog/other-versions';
import type { Outline } from '../../engine/frames/encodings';
import { isArrayReply, isErrorReply, type Reply } from '../../engine/protocol/reply';
import { defineMessages, type Language } from '../i18n/messages';

const MESSAGES = defineMessages({
  en: {
    later: (title: string, version: string) => `${title} arrived in Redis ${version}. This is Redis 7.0.`,
    module: (name: string) => `This command belongs to the ${name} module, not to Redis 7.0 itself.`,
    bundled: ' Redis 8 ships with it.',
    notBuilt: 'Real Redis 7.0 runs this. The limit is Rehash’s own.',
    runaway: (kill: string) =>
      `Real Redis would let the script run on and serve nobody else. After 5 seconds it would answer other clients BUSY until ${kill} or, if the script has written, SHUTDOWN NOSAVE. Whatever it wrote here stays written.`,
    scriptMemory:
      'Real Redis lets a script take all the memory of the machine: maxmemory does not count Lua’s. Whatever it wrote here stays written.',
    neverBusy:
      'A script here ends or is stopped before the next command runs, so there is never one to kill.',
    newIn7: (title: string) => `${title} is new in Redis 7.0: 6.2 would refuse it.`,
    shell: 'This console is redis-cli already. Type the command alone, such as PING.',
    oddSpace: 'The line has a full-width or no-break space. Only an ordinary space separates arguments.',
    curlyQuotes: 'Curly quotes are ordinary characters to Redis. Only straight ones (" or \') group words.',
    listpack: 'Redis 6.2 and earlier answer "ziplist" here.',
    quicklist: 'From Redis 7.2 on, a list small enough for one node answers "listpack".',
    hashtable:
      'If this is a set of up to 128 members of up to 64 bytes, Redis 7.2 and later answer "listpack".',
    setListpack: 'Sets have a listpack encoding, and this setting, only from Redis 7.2 on.',
    ziplistSetting: (name: string) => `Redis 6.2 and earlier call this setting ${name}.`,
    shortDouble: (long: string, short: string) =>
      `A score is a binary double, and Redis 7.0 prints 17 digits of it. From 7.2 on, ${long} prints as ${short}.`,
  },
  zh: {
    later: (title, version) => `${title} 从 Redis ${version} 起才有，这里是 Redis 7.0。`,
    module: (name) => `这条命令来自 ${name} 模块，Redis 7.0 本身没有。`,
    bundled: 'Redis 8 已自带该模块。',
    notBuilt: '真实的 Redis 7.0 可以执行这条命令，只是 Rehash 还不支持。',
    runaway: (kill) =>
      `真实的 Redis 不会自动终止脚本。脚本运行期间它不处理其他命令，5 秒后对其他客户端返回 BUSY，直到执行 ${kill}；如果脚本已经写过数据，就只能 SHUTDOWN NOSAVE。在这里，脚本已写入的数据会保留。`,
    scriptMemory:
      '真实的 Redis 允许脚本用光整台机器的内存：maxmemory 不统计 Lua 的内存。在这里，脚本已写入的数据会保留。',
    neverBusy: '在这里，脚本总会在下一条命令之前结束或被终止，所以没有可以 KILL 的脚本。',
    newIn7: (title) => `${title} 是 Redis 7.0 新增的，6.2 会报错。`,
    shell: '这个控制台本身就是 redis-cli，直接输入命令即可，比如 PING。',
    oddSpace: '这一行里有全角空格或不换行空格。只有半角空格才能分隔参数。',
    curlyQuotes: '中文引号对 Redis 来说只是普通字符。请用半角引号（" 或 \'）包住参数。',
    listpack: 'Redis 6.2 及以前在这里返回 "ziplist"。',
    quicklist: '从 Redis 7.2 起，一个节点就能装下的小列表返回 "listpack"。',
    hashtable: '如果这是一个小 Set（不超过 128 个成员，每个不超过 64 字节），Redis 7.2 起会返回 "listpack"。',
    setListpack: '从 Redis 7.2 起，集合才有 listpack 编码和这个配置项。',
    ziplistSetting: (name) => `在 Redis 6.2 及以前，这个配置项叫 ${name}。`,
    shortDouble: (long, short) =>
      `分数是二进制浮点数，Redis 7.0 会输出 17 位有效数字。从 7.2 起，${long} 输出为 ${short}。`,
  },
});

type Messages = (typeof MESSAGES)['en'];

const MOST_IN_A_LATER_LISTPACK = 128;
const EXPIRE_COMMANDS = ['expire', 'pexpire', 'expireat', 'pexpireat'];

/** Why a command failed here, or how another version of Redis would have answered it. `value` is its key's, if known. */
export function commandNote(
  argv: readonly Bytes[],
  reply: Reply,
  language: Language,
  value?: Outline,
): string | null {
  const messages = MESSAGES[language];
  if (isErrorReply(reply)) return noteOnError(argv, reply.text, messages) ?? noteOnSetting(argv, messages);
  const command = commandCalledBy(argv);
  if (command === undefined) return null;
  if (command.name === 'object|encoding') {
    if (value && (value.type !== 'set' || value.length > MOST_IN_A_LATER_LISTPACK)) return null;
    return reply === 'listpack' || reply === 'quicklist' || reply === 'hashtable' ? messages[reply] : null;
  }
  const novelty = noveltyIn(command, argv);
  if (novelty !== null) return messages.newIn7(novelty);
  return noteOnSetting(argv, messages) ?? noteOnDouble(reply, messages);
}

function noteOnError(argv: readonly Bytes[], error: Bytes, messages: Messages): string | null {
  const later = laterFeatureIn(argv);
  if (later) return messages.later(later.title, later.version);
  const module = moduleOf(argv[0]);
  if (module) return messages.module(module.name) + (module.inRedis8 ? messages.bundled : '');
  if (/^ERR (CONFIG SET .*)?Rehash cannot /.test(error)) return messages.notBuilt;
  if (error.startsWith('ERR Script stopped by Rehash')) return noteOnStop(argv, error, messages);
  if (error.startsWith('NOTBUSY')) return messages.neverBusy;
  if (!/^ERR (unknown (sub)?command|wrong number|syntax)/.test(error)) return null;
  if (argv[0] === 'redis-cli') return messages.shell;
  const line = textFromBytes(argv.join(' ')) ?? '';
  if (/[\u00a0\u3000]/.test(line)) return messages.oddSpace;
  return / [“‘]/.test(line) ? messages.curlyQuotes : null;
}

function noteOnStop(argv: readonly Bytes[], error: Bytes, messages: Messages): string | null {
  if (error.includes('memory')) return messages.scriptMemory;
  if (!error.includes('steps')) return null;
  return messages.runaway(/^fcall/i.test(argv[0]) ? 'FUNCTION KILL' : 'SCRIPT KILL');
}

/** The part of a successful call that Redis 6.2 does not have. */
function noveltyIn(command: CommandDeclaration, argv: readonly Bytes[]): string | null {
  const title = titleOf(command);
  if (command.since.startsWith('7.')) return title;
  const options = argv.slice(3, 10).map((option) => option.toUpperCase());
  if (EXPIRE_COMMANDS.includes(command.name) && options.length > 0) return `${title} … ${options[0]}`;
  if (command.name === 'set' && options.includes('NX') && options.includes('GET')) return 'SET … NX GET';
  const unit = options.find((option) => option === 'BIT' || option === 'BYTE');
  return unit && ['bitcount', 'bitpos'].includes(command.name) ? `${title} … ${unit}` : null;
}

function noteOnSetting(argv: readonly Bytes[], messages: Messages): string | null {
  if (argv[0].toLowerCase() !== 'config' || argv.length < 3) return null;
  const setting = argv[2].toLowerCase();
  if (setting.startsWith('set-max-listpack')) return messages.setListpack;
  const wasRenamed = /^((hash|zset)-max-listpack-(entries|value)|list-max-listpack-size)$/.test(setting);
  return wasRenamed ? messages.ziplistSetting(setting.replace('listpack', 'ziplist')) : null;
}

function noteOnDouble(reply: Reply, messages: Messages): string | null {
  const value = findLongDouble(reply);
  return value === undefined ? null : messages.shortDouble(formatDouble(value), String(value));
}

/** A double that 17 digits spell differently from its shortest form. Those with an exponent are left aside. */
function findLongDouble(reply: Reply): number | undefined {
  if (typeof reply !== 'object' || reply === null) return undefined;
  if (isArrayReply(reply)) return reply.map(findLongDouble).find((value) => value !== undefined);
  if ('items' in reply) return findLongDouble(reply.items);
  // Coordinates have a spelling of their own, which no version changes.
  if (reply.type !== 'double' || reply.spelling !== undefined) return undefined;
  const long = formatDouble(reply.value);
  return /^-?\d+\.\d+$/.test(long) && long !== String(reply.value) ? reply.value : undefined;
}
