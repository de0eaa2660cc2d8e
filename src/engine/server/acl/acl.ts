import { type Bytes, upToNul } from '../../base/bytes';
import { fail } from '../../base/errors';
import type { Client } from '../client';
import { describeClient } from '../client-info';
import type { Command } from '../command-table';
import type { Server } from '../server';
import { RuleError } from './rule-error';
import type { Denial } from './selector';
import { User } from './user';

type Context = 'toplevel' | 'multi' | 'lua';

export interface AclLogEntry {
  readonly count: number;
  readonly reason: Denial['reason'] | 'auth';
  readonly context: Context;
  readonly object: Bytes;
  readonly username: Bytes;
  readonly loggedAt: number;
  readonly clientInfo: Bytes;
}

/** A denial only counts up an entry that is among the latest ten and at most a minute old. */
const ENTRIES_SEARCHED = 10;
const GROUPING_MS = 60_000;

const DENIED_IN_EXEC = {
  command: 'execute the command or subcommand',
  key: 'touch the specified keys',
  channel: 'access one of the channels used as arguments',
};

const DENIED_IN_SCRIPT = {
  command: 'run this command or subcommand',
  key: 'access at least one of the keys mentioned in the command arguments',
  channel: 'publish to the channel mentioned in the command',
};

function denialError({ reason, object }: Denial, stage: 'request' | 'exec' | 'script'): Bytes {
  if (stage === 'script') return `ERR The user executing the script can't ${DENIED_IN_SCRIPT[reason]}`;
  if (stage === 'exec') {
    return (
      'NOPERM ACLs rules changed between the moment the transaction was accumulated and the EXEC call. ' +
      `This command is no longer allowed for the following reason: no permission to ${DENIED_IN_EXEC[reason]}`
    );
  }
  const action =
    reason === 'command' ? `run the '${object}' command` : `access one of the ${reason}s used as arguments`;
  return `NOPERM this user has no permissions to ${action}`;
}

/** The users, what each may do, and the log of what was denied. */
export class Acl {
  readonly users = new Map<Bytes, User>();
  /** Every client starts as this user, and `requirepass` is its password. */
  readonly defaultUser: User;
  /** Latest first. */
  readonly log: AclLogEntry[] = [];

  constructor(private readonly server: Server) {
    this.defaultUser = this.setUser('default', ['on', '~*', '&*', '+@all']);
    this.applyRequirepass();
    server.config.watch('requirepass', () => this.applyRequirepass());
  }

  /** Setting a password does not lock out the clients that are in already. */
  admits(client: Client): boolean {
    return client.isAuthenticated || this.defaultUser.isOpenToAll;
  }

  /** Throws a `CommandError`. `commandName` is for the log. */
  authenticate(client: Client, username: Bytes, password: Bytes, commandName: Bytes): void {
    const user = this.users.get(username);
    if (!user?.acceptsPassword(password)) {
      this.record(client, 'auth', commandName, username);
      fail('WRONGPASS invalid username-password pair or user is disabled.');
    }
    client.user = user;
    client.isAuthenticated = true;
  }

  /** The error for a call that the client's user may not make, which is also logged; otherwise null. */
  check(
    client: Client,
    command: Command,
    argv: readonly Bytes[],
    stage: 'request' | 'exec' | 'script',
  ): Bytes | null {
    const { user } = client;
    const denial = user.isUnrestricted || client.isObeyed ? null : user.check(command.declaration, argv);
    if (denial === null) return null;
    this.record(client, denial.reason, denial.object, user.name);
    return denialError(denial, stage);
  }

  /** Applies all the rules, or none and throws a `CommandError`. */
  setUser(name: Bytes, rules: readonly Bytes[]): User {
    const existing = this.users.get(name);
    const changed = existing?.copy() ?? new User(name, this.server.settings);
    for (const rule of rules) {
      try {
        changed.apply(rule);
      } catch (error) {
        if (!(error instanceof RuleError)) throw error;
        fail(`ERR Error in ACL SETUSER modifier '${upToNul(rule)}': ${error.message}`);
      }
    }
    const hadChannels = existing?.selectors.some(({ channelPatterns }) => channelPatterns.length > 0);
    // Clients hold on to the object, so it has to stay the same one.
    const user = Object.assign(existing ?? changed, changed);
    this.users.set(name, user);
    if (hadChannels) this.disconnectClientsOf(user, (client) => !this.mayKeepSubscriptions(client));
    return user;
  }

  deleteUser(name: Bytes): boolean {
    const user = this.users.get(name);
    if (user !== undefined) this.disconnectClientsOf(user, () => true);
    return this.users.delete(name);
  }

  private applyRequirepass(): void {
    const password = this.server.settings.requirepass;
    this.setUser('default', ['resetpass', password === '' ? 'nopass' : `>${password}`]);
  }

  private disconnectClientsOf(user: User, mustGo: (client: Client) => boolean): void {
    for (const client of this.server.clients.values()) {
      if (client.user === user && mustGo(client)) this.server.kill(client);
    }
  }

  private mayKeepSubscriptions(client: Client): boolean {
    const { channels, shardChannels, patterns } = this.server.pubsub;
    return [channels, shardChannels, patterns].every((kind) =>
      kind.namesOf(client).every((name) => client.user.allowsChannel(name, kind === patterns)),
    );
  }

  private record(client: Client, reason: AclLogEntry['reason'], object: Bytes, username: Bytes): void {
    const { log, server } = this;
    server.keyspace.readClock();
    const loggedAt = server.keyspace.now;
    const context = contextOf(client);
    const index = log
      .slice(0, ENTRIES_SEARCHED)
      .findIndex(
        (entry) =>
          entry.reason === reason &&
          entry.context === context &&
          entry.object === object &&
          entry.username === username &&
          loggedAt - entry.loggedAt <= GROUPING_MS,
      );
    const count = index < 0 ? 1 : log.splice(index, 1)[0].count + 1;
    log.unshift({
      count,
      reason,
      context,
      object,
      username,
      loggedAt,
      clientInfo: describeClient(server, client),
    });
    if (index < 0) log.splice(server.settings['acllog-max-len']);
  }
}

function contextOf(client: Client): Context {
  if (client.scriptCall !== null) return 'lua';
  return client.transaction === null ? 'toplevel' : 'multi';
}
