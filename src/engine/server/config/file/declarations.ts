import type { Bytes } from '../../../base/bytes';
import { CommandError } from '../../../base/errors';
import { splitArguments } from '../../../protocol/split-arguments';
import { UNKNOWN_NAME } from '../../acl/command-rules';
import { joinSelectors } from '../../acl/join-selectors';
import { RuleError } from '../../acl/rule-error';
import { User } from '../../acl/user';
import type { CommandTable } from '../../command-table';
import type { Directive, Feature, Startup } from '../../feature';
import type { Server } from '../../server';
import { StartupError } from '../config';
import { LineError } from './findings';
import { spellWords } from './lines';

// `user` and `rename-command`: the directives that declare something, where the others set an option.

export const BAD_DIRECTIVE = 'Bad directive or wrong number of arguments';
const DUPLICATE_USER = 'Duplicate user found. A user can only be defined once in config files';

/** An empty new name removes the command. Throws `LineError`. */
export function renameCommand(commands: CommandTable, words: readonly Bytes[]): void {
  if (words.length !== 2) throw new LineError(BAD_DIRECTIVE);
  const [from, to] = words.map((word) => word.toLowerCase());
  if (commands.named(from) === undefined) throw new LineError('No such command in rename-command');
  if (to !== from && commands.named(to) !== undefined) {
    throw new LineError('Target command name already exists');
  }
  commands.rename(from, to);
}

/** The rules of `user NAME RULE…`, which must not name anyone in `declared`. Throws `LineError`. */
export function declareUser(declared: Set<Bytes>, words: readonly Bytes[]): Bytes[] {
  if (words.length === 0) throw new LineError(BAD_DIRECTIVE);
  const [name] = words;
  const refusal = (word: Bytes, reason: string): LineError =>
    new LineError(`Error in user declaration '${word}': ${reason}`);
  if (declared.has(name)) throw refusal(name, DUPLICATE_USER);
  declared.add(name);

  const rules = rulesIn(words.slice(1));
  const user = new User(name, { 'acl-pubsub-default': 'resetchannels' });
  let later = /[ \t\n\v\f\r\0]/.test(name) ? 'Spaces not allowed in ACL usernames' : null;
  for (const [index, rule] of rules.entries()) {
    try {
      user.apply(rule);
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      // Redis 7.0 counts among the rules and then looks in the whole line, so it blames a word two too early.
      if (error.message !== UNKNOWN_NAME) throw refusal(['user', ...words][index], error.message);
      // A module might yet bring that command.
      later ??= `Error loading ACL rule '${rule}' for the user named '${name}': ${error.message}`;
    }
  }
  if (later !== null) throw new LineError(later, 'logged-later');
  return rules;
}

function rulesIn(words: readonly Bytes[]): Bytes[] {
  try {
    return joinSelectors(words);
  } catch (error) {
    throw error instanceof CommandError ? new LineError(error.message.replace(/^ERR /, '')) : error;
  }
}

function declare(server: Server, users: Set<Bytes>, directive: string, words: Bytes[]): void {
  if (directive === 'rename-command') return renameCommand(server.commands, words);
  const rules = declareUser(users, words);
  server.acl.setUser(words[0], words[0] === 'default' ? ['reset', ...rules] : rules);
}

const OWN_DIRECTIVES = ['user', 'rename-command'];

function declareAll(server: Server, { directives }: Startup): void {
  const users = new Set<Bytes>();
  for (const [name, value] of directives) {
    if (!OWN_DIRECTIVES.includes(name.toLowerCase())) continue;
    try {
      declare(server, users, name.toLowerCase(), splitArguments(value) ?? []);
    } catch (error) {
      throw error instanceof LineError ? new StartupError(`'${name} ${value}': ${error.message}`) : error;
    }
  }
}

/** The AOF is replayed under the new names, so they come first. A Sentinel has its commands only once started. */
export const DECLARATIONS: Feature = {
  ownDirectives: OWN_DIRECTIVES,
  attach(server, startup) {
    if (!startup.isSentinel) declareAll(server, startup);
  },
  start(server, startup) {
    if (startup.isSentinel) declareAll(server, startup);
  },
};

/** The `user` directives that give a server its present users. A default user who is open to all needs none. */
export function userDirectives({ acl }: Server): Directive[] {
  const { users, defaultUser } = acl;
  if (users.size === 1 && defaultUser.isOpenToAll && defaultUser.isUnrestricted) return [];
  return [...users.values()].map((user) => ['user', spellWords(user.describe().split(' ').slice(1))]);
}
