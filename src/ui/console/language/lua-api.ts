import type { Localized } from '../../i18n/messages';

/** The globals that a script finds in Redis 7.0. */
export const LUA_GLOBALS = `KEYS ARGV redis cjson cmsgpack struct bit string table math coroutine _G _VERSION
  assert collectgarbage error gcinfo getmetatable ipairs load loadstring next pairs pcall rawequal rawget rawset
  select setmetatable tonumber tostring type unpack xpcall`.split(/\s+/);

interface LuaName extends Localized {
  name: string;
  parameters?: string;
}

/** What Redis adds to Lua. */
export const LUA_API: readonly LuaName[] = [
  {
    name: 'KEYS',
    en: 'The key names given to the script, from KEYS[1]',
    zh: '传给脚本的键名，从 KEYS[1] 开始',
  },
  {
    name: 'ARGV',
    en: 'The other arguments, all strings, from ARGV[1]',
    zh: '其余参数，都是字符串，从 ARGV[1] 开始',
  },
  {
    name: 'redis.call',
    parameters: '(command, ...)',
    en: 'Runs a command. An error ends the script, and earlier writes stay',
    zh: '执行一条命令。出错时脚本终止，之前的写入不会回滚',
  },
  {
    name: 'redis.pcall',
    parameters: '(command, ...)',
    en: 'Runs a command. An error comes back as a table with an err field',
    zh: '执行一条命令。出错时返回带 err 字段的表，脚本继续',
  },
  { name: 'redis.error_reply', parameters: '(text)', en: 'Makes an error to return', zh: '构造一个错误回复' },
  {
    name: 'redis.status_reply',
    parameters: '(text)',
    en: 'Makes a reply like OK',
    zh: '构造一个像 OK 那样的状态回复',
  },
  {
    name: 'redis.sha1hex',
    parameters: '(text)',
    en: 'The SHA-1 of a string, in hexadecimal',
    zh: '字符串的 SHA-1，十六进制',
  },
  { name: 'redis.log', parameters: '(level, text)', en: 'Writes to the server’s log', zh: '写入服务器日志' },
  {
    name: 'redis.setresp',
    parameters: '(version)',
    en: 'Chooses RESP2 or RESP3 for the replies that the script gets',
    zh: '选择脚本收到的回复用 RESP2 还是 RESP3',
  },
  {
    name: 'redis.acl_check_cmd',
    parameters: '(command, ...)',
    en: 'Tells whether the caller may run a command',
    zh: '判断调用者是否有权执行某条命令',
  },
  {
    name: 'redis.register_function',
    parameters: '(name, callback)',
    en: 'In a library, gives FCALL a function to call',
    zh: '在函数库里注册一个供 FCALL 调用的函数',
  },
  { name: 'cjson.encode', parameters: '(value)', en: 'Turns a value into JSON', zh: '把值编码为 JSON' },
  { name: 'cjson.decode', parameters: '(text)', en: 'Turns JSON into a value', zh: '把 JSON 解码为值' },
  {
    name: 'cmsgpack.pack',
    parameters: '(value)',
    en: 'Turns a value into MessagePack',
    zh: '把值编码为 MessagePack',
  },
  {
    name: 'cmsgpack.unpack',
    parameters: '(bytes)',
    en: 'Turns MessagePack into a value',
    zh: '把 MessagePack 解码为值',
  },
];
