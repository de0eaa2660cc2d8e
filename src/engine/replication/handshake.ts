import type { Bytes } from '../base/bytes';
import type { Link } from '../base/network';
import { encodeRequest } from '../protocol/reply-reader';
import { log } from '../server/log';
import type { Server } from '../server/server';
import type { History } from './history';
import { type Inbox, type Reading, SyncFailure } from './inbox';

/** A master's answer to PSYNC. One that does not know that command may still know SYNC. */
export type Verdict =
  | { readonly kind: 'continue'; readonly id: string | null }
  | { readonly kind: 'full'; readonly id: string; readonly offset: number }
  | { readonly kind: 'later' | 'unsupported'; readonly reply: Bytes };

/** A master that wants a password first is still alive. */
const SIGN_OF_LIFE = /^(\+|-NOAUTH|-NOPERM|-ERR operation not permitted)/;

/** A replica's first words to its master (`syncWithMaster`). */
export class Handshake {
  constructor(
    private readonly server: Server,
    private readonly link: Link,
    private readonly inbox: Inbox,
  ) {}

  *introduce(): Reading<void> {
    const { server, inbox } = this;
    const { settings } = server;
    this.send(['PING']);
    const pong = yield* inbox.line();
    if (!SIGN_OF_LIFE.test(pong)) throw new SyncFailure(`Error reply to PING from master: '${pong}'`);
    log(server, 'notice', 'Master replied to PING, replication can continue...');

    const facts = [['listening-port', String(settings['replica-announce-port'] || settings.port)]];
    if (settings['replica-announce-ip'] !== '') facts.push(['ip-address', settings['replica-announce-ip']]);
    facts.push(['capa', 'eof', 'capa', 'psync2']);
    const hasPassword = settings.masterauth !== '';
    const user = settings.masteruser === '' ? [] : [settings.masteruser];
    if (hasPassword) this.send(['AUTH', ...user, settings.masterauth]);
    for (const fact of facts) this.send(['REPLCONF', ...fact]);

    if (hasPassword) {
      const reply = yield* inbox.line();
      if (reply.startsWith('-')) throw new SyncFailure(`Unable to AUTH to MASTER: ${reply}`);
    }
    for (const [name] of facts) {
      const reply = yield* inbox.line();
      if (reply.startsWith('-')) {
        log(server, 'notice', `(Non critical) Master does not understand REPLCONF ${name}: ${reply}`);
      }
    }
  }

  /** With `handsOver`, it also asks the other node to become master first. */
  *askToResume(history: History, handsOver: boolean): Reading<Verdict> {
    const { server } = this;
    const canResume = history.streamDb !== null;
    const position = canResume ? [history.id, String(history.offset + 1)] : ['?', '-1'];
    if (canResume)
      log(server, 'notice', `Trying a partial resynchronization (request ${position.join(':')}).`);
    else log(server, 'notice', 'Partial resynchronization not possible (no cached master)');
    this.send(['PSYNC', ...position, ...(handsOver ? ['FAILOVER'] : [])]);

    const reply = yield* this.inbox.line();
    const full = /^\+FULLRESYNC (\S{40}) (\d{1,15})$/.exec(reply);
    if (full !== null) return { kind: 'full', id: full[1], offset: Number(full[2]) };
    if (canResume && reply.startsWith('+CONTINUE'))
      return { kind: 'continue', id: / (\S{40})$/.exec(reply)?.[1] ?? null };
    return { kind: /^-(NOMASTERLINK|LOADING)/.test(reply) ? 'later' : 'unsupported', reply };
  }

  askWithOldSync(refusal: Bytes): void {
    const { server } = this;
    if (refusal.startsWith('-ERR')) {
      log(server, 'notice', `Master does not support PSYNC or is in error state (reply: ${refusal})`);
    } else {
      log(server, 'warning', `Unexpected reply to PSYNC from master: ${refusal}`);
    }
    log(server, 'notice', 'Retrying with SYNC...');
    this.link.write('SYNC\r\n');
  }

  private send(argv: readonly Bytes[]): void {
    this.link.write(encodeRequest(argv));
  }
}
