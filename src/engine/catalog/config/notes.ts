/** Why a line of redis.conf may not do what its writer expects. */
const ENGLISH = {
  'other-comment': 'A comment begins with #.',
  'trailing-comment': 'A comment needs a line of its own. Here Redis takes it for more arguments.',
  semicolon: 'A line has no terminator. Redis takes the semicolon as part of the value.',
  'odd-space': 'There is a full-width, no-break or zero-width space, which Redis takes for a letter.',
  'curly-quotes': 'Redis takes curly quotes as part of the value. Use straight ones.',
  assignment: 'A space comes between a name and its value, with no = or colon.',
  'byte-order-mark': 'Real Redis refuses this byte-order mark. Save the file as UTF-8 without one.',
  overridden: 'A later line sets this again, and the last one wins.',
  obsolete: 'Redis 7 ignores this directive.',
  process: 'Ignored: Rehash stays in the foreground, logs to its output, and has no pid file or Unix socket.',
  'no-match': 'No file matches this pattern, so nothing is included.',
  'one-folder': 'Ignored: a simulated machine has one folder.',
  'open-network': 'Ignored: every simulated machine can reach this one.',
  'loopback-only': 'Ignored: this server is for learning and tests, so it listens only on 127.0.0.1.',
  'sentinel-state': 'Only a first start reads this. A Sentinel then keeps its state in a file of its own.',
};

export type Note = keyof typeof ENGLISH;

const CHINESE: Record<Note, string> = {
  'other-comment': '注释要以 # 开头。',
  'trailing-comment': '注释必须独占一行，写在行尾会被当成多余的参数。',
  semicolon: '行尾不加分号，Redis 会把分号当成值的一部分。',
  'odd-space': '这里有全角、不换行或零宽空格，Redis 会把它当成普通字符。',
  'curly-quotes': '中文引号会被当成值的一部分，请改用英文引号。',
  assignment: '配置名和值之间用空格分隔，不写等号或冒号。',
  'byte-order-mark': '真实的 Redis 不接受 BOM，请保存为不带 BOM 的 UTF-8。',
  overridden: '后面又设置了这一项，以最后一行为准。',
  obsolete: 'Redis 7 会忽略这一项。',
  process: '已忽略：Rehash 只在前台运行，日志写到标准输出，没有 pid 文件和 Unix socket。',
  'no-match': '没有文件匹配这个模式，所以没有引入任何内容。',
  'one-folder': '已忽略：模拟的机器只有一个目录。',
  'open-network': '已忽略：所有模拟的机器都能连到这台机器。',
  'loopback-only': '已忽略：这个服务只用于学习和测试，只监听 127.0.0.1。',
  'sentinel-state': '只有首次启动会读这一行，之后哨兵把状态存在自己的文件里。',
};

export const NOTES = { en: ENGLISH, zh: CHINESE };
