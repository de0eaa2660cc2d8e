import { advance, KEYSPACE, KEYSPACE_TABLE, numbered, TICK } from '../../kit';
import { type Generator, someNames } from './draft';

const VALUE_BYTES = 16_000;

export const remainingTtl: Generator = (dice) => {
  const seconds = dice.between(6, 12) * 10;
  const change = dice.pick([
    'SET k 5',
    'SET k 5 KEEPTTL',
    'INCR k',
    'APPEND k 0',
    'GETSET k 5',
    'PERSIST k',
    'EXPIRE k 0',
    'EXPIRE k 200 NX',
    'EXPIRE k 200 GT',
  ]);
  return {
    script: [`SET k 1 EX ${seconds}`, advance(dice.between(1, 5) * 10_000), change],
    probe: ['TTL k'],
    stage: { view: 'expiry', pinned: true },
    question: {
      en: 'What would `TTL k` reply after these commands?',
      zh: '执行完这些命令，`TTL k` 会返回什么？',
    },
    why: {
      en: 'Changing a value in place keeps its TTL; replacing it clears the TTL, unless with `KEEPTTL`. `EXPIRE` with `NX` only sets a missing TTL, with `GT` only lengthens one, and with 0 deletes the key. `TTL` replies -1 for no deadline and -2 for no key.',
      zh: '原地修改值会保留 TTL；整个覆盖则会清除 TTL，除非带上 `KEEPTTL`。`EXPIRE` 带 `NX` 只在没有 TTL 时生效，带 `GT` 只能延长，设为 0 则直接删除键。`TTL` 返回 -1 表示不过期，-2 表示键不存在。',
    },
  };
};

const POLICIES = {
  'allkeys-lru': {
    en: 'takes the key that has been idle longest',
    zh: '在所有键里淘汰最久没被访问的',
  },
  'volatile-lru': {
    en: 'takes the longest idle of the keys that have a TTL',
    zh: '只在带 TTL 的键里淘汰最久没被访问的',
  },
  'volatile-ttl': {
    en: 'takes the key with the nearest deadline, however recently it was used',
    zh: '淘汰最快到期的键，不管它最近有没有被访问',
  },
};

export const evictedKey: Generator = (dice, rehearse) => {
  const [policy, rule] = dice.pick(Object.entries(POLICIES));
  const keys = someNames(dice, 5);
  const volatile = dice.shuffled(keys).slice(0, 3);
  const hoursOf = (key: string): number => volatile.indexOf(key) + 1;
  const write = (key: string): string => `SETRANGE ${key} ${VALUE_BYTES - 1} x`;
  const filled = [
    `CONFIG SET maxmemory-policy ${policy} maxmemory-samples 10`,
    ...keys.flatMap((key) => [
      write(key),
      ...(volatile.includes(key) ? [`EXPIRE ${key} ${hoursOf(key) * 3600}`] : []),
      advance(10_000),
    ]),
  ];
  const usedBytes = rehearse(filled).server.keyspace.memory.bytes;
  const [touched, checked] = dice.shuffled(keys.slice(0, 3));
  const ttls = (unit: string): string[] =>
    keys.filter(hoursOf).map((key) => `\`${key}\` ${hoursOf(key)} ${unit}`);
  return {
    setup: [...filled, `CONFIG SET maxmemory ${usedBytes + VALUE_BYTES / 2}`],
    script: [`TOUCH ${touched}`, `EXISTS ${checked}`, write('new'), 'DBSIZE'],
    answer: (seen) => seen.events('eviction', 'evict')[0].victim.key,
    stage: { view: 'eviction', subject: KEYSPACE, pinned: true },
    stageBeforeGuess: KEYSPACE_TABLE,
    question: {
      en: `Memory is full under \`${policy}\`, and the sample covers every key. Five keys, \`${keys.join(' ')}\`, were written in that order, 10 s apart. Three have a TTL: ${ttls('h').join(', ')}. Which key is evicted?`,
      zh: `内存已满，策略是 \`${policy}\`，采样能覆盖所有键。五个键 \`${keys.join(' ')}\` 每隔 10 秒依次写入，其中三个带 TTL：${ttls('小时').join('、')}。哪个键会被淘汰？`,
    },
    options: keys,
    why: {
      en: `\`${policy}\` ${rule.en}. \`TOUCH\` counts as a use and \`EXISTS\` does not. With more keys than samples, the choice would only be approximate.`,
      zh: `\`${policy}\` ${rule.zh}。\`TOUCH\` 算一次访问，\`EXISTS\` 不算。如果键比采样数多，结果就只是近似的。`,
    },
  };
};

export const backgroundFrees: Generator = (dice) => {
  const [tags, fans] = [dice.between(60, 68), dice.between(60, 68)];
  const ids = dice.between(100, 500);
  const kilobytes = dice.between(1, 9) * 100;
  return {
    setup: [
      `SADD tags ${numbered('t', tags).join(' ')}`,
      `SADD fans ${numbered('f', fans).join(' ')}`,
      `SADD ids ${numbered('', ids).join(' ')}`,
      `SETRANGE page ${kilobytes * 1000 - 1} x`,
    ],
    script: [`${dice.pick(['UNLINK', 'UNLINK', 'UNLINK', 'DEL'])} tags fans ids page`],
    probe: [TICK, 'INFO memory'],
    answer: (seen) => /lazyfreed_objects:(\d+)/.exec(seen.printed())![1],
    stage: KEYSPACE_TABLE,
    question: {
      en: `\`tags\` and \`fans\` are sets of ${tags} and ${fans} words, \`ids\` is a set of ${ids} integers, and \`page\` is a ${kilobytes} kB string. With the default settings, how many of the four does a background thread free?`,
      zh: `\`tags\` 和 \`fans\` 分别是 ${tags} 个、${fans} 个单词的 Set，\`ids\` 是 ${ids} 个整数的 Set，\`page\` 是 ${kilobytes} kB 的字符串。默认配置下，四个值里有几个由后台线程释放？`,
    },
    why: {
      en: '`DEL` frees everything on the spot. `UNLINK` hands a value over only if it has more than 64 parts to free. A string or an intset is one block, whatever its size.',
      zh: '`DEL` 全部当场释放。`UNLINK` 也只在一个值要释放的部分超过 64 个时才交给后台；字符串和 intset 不管多大都只是一块内存。',
    },
  };
};
