import { type Bytes, upToNul } from '../../base/bytes';
import { globMatches } from '../../base/glob';
import type { CommandDeclaration } from '../../catalog/declaration';
import type { KeyFlag } from '../../catalog/key-specs';
import { keysOf } from '../../catalog/keys';
import { CommandRules } from './command-rules';
import { refuseRule } from './rule-error';

export interface Denial {
  readonly reason: 'command' | 'key' | 'channel';
  /** The name of that command, key or channel. */
  readonly object: Bytes;
  /** Its index in argv. */
  readonly position: number;
}

const READ = 1;
const WRITE = 2;
const ACCESS_OF_FLAG: Partial<Record<KeyFlag, number>> = {
  access: READ,
  insert: WRITE,
  delete: WRITE,
  update: WRITE,
};
const PREFIX_OF_ACCESS = ['', '%R~', '%W~', '~'];

export function hasSpaceOrNul(text: Bytes): boolean {
  return /[ \t-\r\0]/.test(text);
}

function refuseAfterAll(what: 'keys' | 'channels'): never {
  return refuseRule(
    `Adding a pattern after the * pattern (or the 'all${what}' flag) is not valid and does not have any effect. ` +
      `Try 'reset${what}' to start with an empty list of ${what === 'keys' ? 'patterns' : what}`,
  );
}

/** Anyone may unsubscribe from anything. */
function channelsNamedBy({ name }: CommandDeclaration, argv: readonly Bytes[]): readonly Bytes[] {
  if (/^[ps]?subscribe$/.test(name)) return argv.slice(1);
  return /^s?publish$/.test(name) ? [argv[1]] : [];
}

/** One set of permissions. A call must fit a single selector: its command, all its keys and all its channels. */
export class Selector {
  private commands = new CommandRules(false);
  /** Patterns, each with the access that it grants. Null allows every key. */
  private keys: Map<Bytes, number> | null = new Map();
  /** Null allows every channel. */
  private channels: Set<Bytes> | null;

  constructor(allowsAllChannels: boolean) {
    this.channels = allowsAllChannels ? null : new Set();
  }

  get allowsAll(): boolean {
    return this.keys === null && this.channels === null && this.commands.allowsAll;
  }

  get readsEveryKey(): boolean {
    return this.keys === null || ((this.keys.get('*') ?? 0) & READ) !== 0;
  }

  get channelPatterns(): Bytes[] {
    return [...(this.channels ?? ['*'])];
  }

  copy(): Selector {
    const copy = new Selector(true);
    copy.commands = this.commands.copy();
    copy.keys = this.keys && new Map(this.keys);
    copy.channels = this.channels && new Set(this.channels);
    return copy;
  }

  /** Throws `RuleError`. */
  apply(rule: Bytes): void {
    const word = upToNul(rule).toLowerCase();
    if (word === 'allkeys' || word === '~*') this.keys = null;
    else if (word === 'resetkeys') this.keys = new Map();
    else if (word === 'allchannels' || word === '&*') this.channels = null;
    else if (word === 'resetchannels') this.channels = new Set();
    else if (word === 'allcommands' || word === '+@all') this.commands = new CommandRules(true);
    else if (word === 'nocommands' || word === '-@all') this.commands = new CommandRules(false);
    else if (rule[0] === '~' || rule[0] === '%') this.addKeyPattern(rule);
    else if (rule[0] === '&') this.addChannelPattern(rule.slice(1));
    else if (rule[0] === '+' || rule[0] === '-') this.commands.apply(upToNul(rule).slice(1), rule[0] === '+');
    else refuseRule();
  }

  check(command: CommandDeclaration, argv: readonly Bytes[]): Denial | null {
    if (!this.commands.allowsCall(command, argv))
      return { reason: 'command', object: command.name, position: 0 };
    for (const { position, flags } of this.keys === null ? [] : keysOf(command, argv)) {
      if (!this.allowsKey(argv[position], flags)) return { reason: 'key', object: argv[position], position };
    }
    const channels = this.channels === null ? [] : channelsNamedBy(command, argv);
    const index = channels.findIndex((name) => !this.allowsChannel(name, command.name === 'psubscribe'));
    return index < 0 ? null : { reason: 'channel', object: channels[index], position: index + 1 };
  }

  /** A pattern is allowed only if the very same pattern was granted. */
  allowsChannel(name: Bytes, isPattern: boolean): boolean {
    if (this.channels === null) return true;
    return isPattern
      ? this.channels.has(name)
      : [...this.channels].some((pattern) => globMatches(pattern, name));
  }

  /** In the order of ACL GETUSER. */
  describeParts(): { commands: Bytes; keys: Bytes; channels: Bytes } {
    const keys = [...(this.keys ?? [['*', READ | WRITE] as const])];
    return {
      commands: this.commands.describe(),
      keys: keys.map(([pattern, access]) => PREFIX_OF_ACCESS[access] + pattern).join(' '),
      channels: this.channelPatterns.map((pattern) => `&${pattern}`).join(' '),
    };
  }

  describe(): Bytes {
    const { commands, keys, channels } = this.describeParts();
    const parts = [keys, this.channels === null ? '' : 'resetchannels', channels, commands];
    return parts.filter((part) => part !== '').join(' ');
  }

  private allowsKey(key: Bytes, flags: readonly KeyFlag[]): boolean {
    const needed = flags.reduce((access, flag) => access | (ACCESS_OF_FLAG[flag] ?? 0), 0);
    for (const [pattern, access] of this.keys!) {
      if ((access & needed) === needed && globMatches(pattern, key)) return true;
    }
    return false;
  }

  private addKeyPattern(rule: Bytes): void {
    if (this.keys === null) refuseAfterAll('keys');
    const [prefix, letters = 'rw'] = /^~|^%(rw?|wr?)(?:~|$)/i.exec(rule) ?? refuseRule();
    const pattern = rule.slice(prefix.length);
    if (hasSpaceOrNul(pattern)) refuseRule();
    const access = (/r/i.test(letters) ? READ : 0) | (/w/i.test(letters) ? WRITE : 0);
    this.keys.set(pattern, access | (this.keys.get(pattern) ?? 0));
  }

  private addChannelPattern(pattern: Bytes): void {
    if (this.channels === null) refuseAfterAll('channels');
    if (hasSpaceOrNul(pattern)) refuseRule();
    this.channels.add(pattern);
  }
}
