import type { Bytes } from '../base/bytes';

/** Commands that came after 7.0, by the version that added them. */
const LATER_COMMANDS: Record<string, string> = {
  '7.2': 'waitaof client|no-touch client|setinfo cluster|myshardid',
  '7.4': 'hexpire hexpireat hexpiretime hpersist hpexpire hpexpireat hpexpiretime hpttl httl',
  '8.0': 'hgetdel hgetex hsetex vadd vcard vdim vemb vgetattr vinfo vlinks vrandmember vrem vsetattr vsim',
  '8.2': 'xackdel xdelex',
  '8.4': 'delex digest msetex',
  '8.8': 'increx xnack',
  '8.10': 'backup blmovem himport lmovem sdiffcard sunioncard',
};

/** Options that came after 7.0. `from` is the first position in argv where the option can stand. */
const LATER_OPTIONS: { commands: string[]; options: string[]; from: number; version: string }[] = [
  { commands: ['zrank', 'zrevrank'], options: ['WITHSCORE'], from: 3, version: '7.2' },
  { commands: ['hscan'], options: ['NOVALUES'], from: 3, version: '7.4' },
  { commands: ['client'], options: ['MAXAGE'], from: 2, version: '7.4' },
  { commands: ['xadd', 'xtrim'], options: ['KEEPREF', 'DELREF', 'ACKED'], from: 2, version: '8.2' },
  { commands: ['set'], options: ['IFEQ', 'IFNE', 'IFDEQ', 'IFDNE'], from: 3, version: '8.4' },
];

export interface RedisModule {
  name: string;
  /** What its commands start with, before the dot. */
  prefixes: string[];
  inRedis8: boolean;
}

const MODULES: RedisModule[] = [
  { name: 'RedisBloom', prefixes: ['bf', 'cf', 'cms', 'topk', 'tdigest'], inRedis8: true },
  { name: 'RedisJSON', prefixes: ['json'], inRedis8: true },
  { name: 'RediSearch', prefixes: ['ft'], inRedis8: true },
  { name: 'RedisTimeSeries', prefixes: ['ts'], inRedis8: true },
  { name: 'RedisGraph', prefixes: ['graph'], inRedis8: false },
  { name: 'redis-cell', prefixes: ['cl'], inRedis8: false },
];

export interface LaterFeature {
  /** As a person writes it: `HEXPIRE`, `CLIENT NO-TOUCH`, `ZRANK … WITHSCORE`. */
  title: string;
  version: string;
}

/** The command or option in this call that only a later Redis has. */
export function laterFeatureIn(argv: readonly Bytes[]): LaterFeature | null {
  const [name, subcommand] = argv.slice(0, 2).map((word) => word.toLowerCase());
  for (const [version, names] of Object.entries(LATER_COMMANDS)) {
    const found = names.split(' ').find((later) => later === name || later === `${name}|${subcommand}`);
    if (found) return { title: found.replace('|', ' ').toUpperCase(), version };
  }
  for (const { commands, options, from, version } of LATER_OPTIONS) {
    if (!commands.includes(name)) continue;
    const found = argv.slice(from).find((word) => options.includes(word.toUpperCase()));
    if (found) return { title: `${name} … ${found}`.toUpperCase(), version };
  }
  return null;
}

export function moduleOf(commandName: Bytes): RedisModule | null {
  const prefix = /^([a-z]+)\.\w+$/.exec(commandName.toLowerCase())?.[1] ?? '';
  return MODULES.find(({ prefixes }) => prefixes.includes(prefix)) ?? null;
}
