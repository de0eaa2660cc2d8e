import type { Bytes } from '../../base/bytes';
import { CommandError, fail } from '../../base/errors';
import type { Network } from '../../base/network';
import { cannot } from '../../commands/unavailable';
import { dumpValue } from '../../persistence/dump';
import { isErrorReply, OK, type Reply, status } from '../../protocol/reply';
import { Call, NO_REPLY } from '../../server/call';
import { commitChanges, replyForFailure } from '../../server/run';
import type { Value } from '../../values/value';
import { announceOn } from '../milestones';
import { linkCacheOf } from './link-cache';
import { type MigrateOptions, readMigrateOptions } from './options';
import type { Outcome } from './target-link';

const CANNOT_CONNECT = 'IOERR error or timeout connecting to the client';

/** Restores keys on another server and deletes them here. No client can see a key in both places or in neither. */
export function migrate(call: Call): Reply | typeof NO_REPLY {
  const { server, client, db } = call;
  const options = readMigrateOptions(call);
  const found = options.keys.flatMap((key) => {
    const value = db.lookup(key, 'read');
    return value === null ? [] : [{ key, value }];
  });
  if (found.length === 0) return status('NOKEY');
  if (!client.mayBlock) fail(cannot('wait for another server inside a transaction or a script'));
  const network = server.host.network ?? fail(CANNOT_CONNECT);

  const restores = found.map(({ key, value }) => restoreRequest(call, key, value, options.replaces));
  server.blocking.block(call, { keys: [], type: null, timeoutMs: 0, serve: () => NO_REPLY });
  server.blocking.isStalled = true;
  new Migration(call, network, options, restores).attempt(true);
  return NO_REPLY;
}

/** The time left travels, and not the deadline, since the two clocks may differ. */
function restoreRequest(
  { server, db, keyspace }: Call,
  key: Bytes,
  value: Value,
  replaces: boolean,
): Bytes[] {
  const deadline = db.deadline(key);
  const ttl = deadline === null ? 0n : BigInt(deadline) - BigInt(keyspace.now) || 1n;
  const command = server.cluster === null ? 'RESTORE' : 'RESTORE-ASKING';
  return [command, key, String(ttl), dumpValue(server, value), ...(replaces ? ['REPLACE'] : [])];
}

class Migration {
  constructor(
    private readonly call: Call,
    private readonly network: Network,
    private readonly options: MigrateOptions,
    private readonly restores: readonly Bytes[][],
  ) {}

  attempt(mayRetry: boolean): void {
    const { host, port, db, credentials, timeoutMs } = this.options;
    const link = linkCacheOf(this.call.server).linkTo(this.network, host, port);
    const preamble = [
      ...(credentials.length > 0 ? [['AUTH', ...credentials]] : []),
      ...(link.db === db ? [] : [['SELECT', db]]),
    ];
    link.send([...preamble, ...this.restores], timeoutMs, (outcome) => {
      link.db = outcome.replies.some(isErrorReply) ? null : db;
      // The target may have closed a kept connection. That is worth one more try, if no key has been answered.
      const wasCut =
        outcome.brokenWhile !== null && outcome.brokenWhile !== 'connecting' && !outcome.isTimedOut;
      if (mayRetry && wasCut && outcome.replies.length <= preamble.length) this.attempt(false);
      else this.finish(outcome, preamble.length);
    });
  }

  private finish(outcome: Outcome, preambleLength: number): void {
    const { server, client, command, argv } = this.call;
    const { replies } = outcome;
    const call = new Call(server, client, command, argv);
    const answers = replies.slice(0, preambleLength).some(isErrorReply) ? [] : replies.slice(preambleLength);
    const arrived = this.restores.filter(
      (_, index) => index < answers.length && !isErrorReply(answers[index]),
    );

    server.keyspace.readClock();
    this.giveUp(
      call,
      arrived.map(([, key]) => key),
    );
    commitChanges(call);
    linkCacheOf(server).closeIdleLinks();
    this.answer(call, errorOf(outcome));
  }

  /** Unlike that of a command that blocks only its client, the wait counts as running time. */
  private answer(call: Call, error: Bytes | null): void {
    const { server, client, command } = call;
    const reply = error === null ? OK : replyForFailure(call, new CommandError(error));
    server.blocking.isStalled = false;
    if (client.blocked !== null) {
      const waitedMicros = server.host.nowMicros() - client.blocked.sinceMicros;
      command.stats.micros += waitedMicros;
      server.latency.commandRan(this.call, client.blocked.micros + waitedMicros);
      server.blocking.unblock(client, reply);
    }
    server.finishUnit();
  }

  /** A key is deleted only once the target has said that it has it. After a timeout it may be on both. */
  private giveUp(call: Call, keys: readonly Bytes[]): void {
    const { host, port, keepsKeys } = this.options;
    if (keepsKeys || keys.length === 0) return;
    for (const key of keys) {
      call.db.delete(key);
      call.modified(key, 'generic', 'del');
    }
    call.propagateAs(['DEL', ...keys]);
    announceOn(call.server, 'keys-migrated', { node: `${host}:${port}`, count: keys.length });
  }
}

function errorOf({ replies, brokenWhile }: Outcome): Bytes | null {
  const refusal = replies.find(isErrorReply);
  if (refusal !== undefined) return `ERR Target instance replied with error: ${refusal.text}`;
  if (brokenWhile === null) return null;
  return brokenWhile === 'connecting'
    ? CANNOT_CONNECT
    : `IOERR error or timeout ${brokenWhile} to target instance`;
}
