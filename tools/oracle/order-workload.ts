import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { Random } from '../../src/engine/base/random';
import { Client } from './client';
import { spellOnOneLine } from './notation';
import type { Server } from './server';
import { elementsOf, textOf, type WireReply } from './wire-reply';

/**
 * Random traffic whose replies depend on where every key sits and on how far each rehash has got. Every dict
 * operation is a rehash step, so one lookup too many or too few in any command shows here.
 */

export interface OrderRun {
  /** One line for each command, with its reply. */
  readonly transcript: string[];
  /** For each command of the SCAN family, how often it found its dict in mid-rehash. */
  readonly scansInMidRehash: Record<ScanCommand, number>;
}

export const RECORDED_ORDER_PATH = join(import.meta.dirname, 'order-checksums.txt');
export const RECORDED_ORDER_SEED = 1;

const SCANNED_KEYS = { SCAN: null, SSCAN: 'set', HSCAN: 'hash', ZSCAN: 'zset' } as const;
type ScanCommand = keyof typeof SCANNED_KEYS;

const ROUNDS = 3;
const STEPS_PER_PHASE = 1500;
const WATCHED_WRITES = 200;
const KEYS = 400;
const MEMBERS = 150;
const SCANS_PER_REHASH_SEEN = 8;
const LINES_PER_CHECKSUM = 500;

/** In the year 2100, and fixed, so that replies do not depend on when the run takes place. */
const FAR_FUTURE = '4102444800';

export async function runOrderWorkload(server: Server, seed: number): Promise<OrderRun> {
  const workload = new OrderWorkload(server, await Client.connect(server), new Random(seed));
  await workload.run();
  return workload;
}

/** A run in a form small enough to commit. Each checksum covers one stretch of the transcript. */
export function checksumsOf({ transcript, scansInMidRehash }: OrderRun): string {
  const lines = ["# Checksums of real Redis's replies to order-workload.ts, written by `npm run record`."];
  for (let start = 0; start < transcript.length; start += LINES_PER_CHECKSUM) {
    const stretch = transcript.slice(start, start + LINES_PER_CHECKSUM);
    const checksum = createHash('sha256').update(stretch.join('\n')).digest('hex').slice(0, 32);
    lines.push(`commands ${start + 1} to ${start + stretch.length}: ${checksum}`);
  }
  for (const [command, count] of Object.entries(scansInMidRehash))
    lines.push(`${command} in mid-rehash: ${count}`);
  return `${lines.join('\n')}\n`;
}

class OrderWorkload implements OrderRun {
  readonly transcript: string[] = [];
  readonly scansInMidRehash = { SCAN: 0, SSCAN: 0, HSCAN: 0, ZSCAN: 0 };
  private readonly cursors = { SCAN: '0', SSCAN: '0', HSCAN: '0', ZSCAN: '0' };

  constructor(
    private readonly server: Server,
    private readonly client: Client,
    private readonly random: Random,
  ) {}

  /** Each round fills an empty server and then drains it, so that tables both grow and shrink. */
  async run(): Promise<void> {
    await this.call('DEBUG PAUSE-CRON 1');
    await this.call('DEBUG SET-ACTIVE-EXPIRE 0');
    await this.call('CONFIG SET hash-max-listpack-entries 8 zset-max-listpack-entries 8');
    for (let round = 0; round < ROUNDS; round++) {
      await this.call('FLUSHALL');
      // Every command moves the keyspace's rehash on, so it takes a look after each write to catch many.
      for (let step = 0; step < WATCHED_WRITES; step++) {
        await this.call(this.write());
        await this.inspectAndScan('SCAN');
      }
      for (let step = 0; step < STEPS_PER_PHASE; step++) await this.step(() => this.write());
      for (let step = 0; step < STEPS_PER_PHASE; step++) await this.step(() => this.removal());
    }
  }

  private async step(change: () => string): Promise<void> {
    const roll = this.random.below(100);
    if (roll < 55) await this.call(change());
    else if (roll < 75) await this.call(this.read());
    else if (roll < 97) await this.inspectAndScan(this.pick(Object.keys(SCANNED_KEYS) as ScanCommand[]));
    else if (roll < 99) await this.call(this.pick(['KEYS *', 'KEYS key:1*', 'SMEMBERS set', 'HGETALL hash']));
    else await this.leaveExpiredKey();
  }

  private write(): string {
    const [key, member, number] = [this.key(), this.member(), this.random.below(100)];
    return this.pick([
      `SET ${key} ${number}`,
      `SET ${key} text EX 100000 NX`,
      `SET ${key} ${number} EXAT ${FAR_FUTURE}`,
      `SET ${key} text KEEPTTL GET`,
      `SETNX ${key} text`,
      `MSET ${key} 1 ${this.key()} 2`,
      `INCR ${key}`,
      `APPEND ${key} x`,
      `EXPIREAT ${key} ${FAR_FUTURE}`,
      `PERSIST ${key}`,
      `RENAME ${key} ${this.key()}`,
      `SADD set ${member}`,
      `SADD set ${member} ${this.member()}`,
      `HSET hash ${member} ${number}`,
      `HSETNX hash ${member} ${number}`,
      `HINCRBY hash ${member} 1`,
      `ZADD zset ${number} ${member}`,
      `ZINCRBY zset 0.5 ${member}`,
    ]);
  }

  private removal(): string {
    const key = this.key();
    const members = Array.from({ length: 1 + this.random.below(8) }, () => this.member()).join(' ');
    return this.pick([
      `DEL ${key} ${this.key()}`,
      `UNLINK ${key}`,
      `GETDEL ${key}`,
      `EXPIRE ${key} -1`,
      `SREM set ${members}`,
      `HDEL hash ${members}`,
      `ZREM zset ${members}`,
    ]);
  }

  private read(): string {
    const [key, member] = [this.key(), this.member()];
    return this.pick([
      `GET ${key}`,
      `MGET ${key} ${this.key()}`,
      `EXISTS ${key}`,
      `TYPE ${key}`,
      `SISMEMBER set ${member}`,
      `HGET hash ${member}`,
      `ZSCORE zset ${member}`,
      `ZRANK zset ${member}`,
    ]);
  }

  /** A rehash is soon over, so one that is caught under way gets several scans. */
  private async inspectAndScan(command: ScanCommand): Promise<void> {
    const key = SCANNED_KEYS[command];
    const statistics = await this.call(key === null ? 'DEBUG HTSTATS 0' : `DEBUG HTSTATS-KEY ${key}`);
    const [ownTables] = textOf(statistics)!.split('[Expires HT]');
    if (!ownTables.includes('rehashing target')) return this.scan(command);
    this.scansInMidRehash[command]++;
    for (let count = 0; count < SCANS_PER_REHASH_SEEN; count++) await this.scan(command);
  }

  /** Carries on from this command's last cursor, whatever has happened to the table since. */
  private async scan(command: ScanCommand): Promise<void> {
    const key = SCANNED_KEYS[command];
    const options = this.pick(['', ' COUNT 1', ' COUNT 3', ' COUNT 25', ' MATCH *1*']);
    const target = key === null ? command : `${command} ${key}`;
    const reply = await this.call(`${target} ${this.cursors[command]}${options}`);
    this.cursors[command] = 'items' in reply ? textOf(elementsOf(reply)[0])! : '0';
  }

  /** The key stays in both dicts until some later command comes across it. */
  private async leaveExpiredKey(): Promise<void> {
    await this.call(`PSETEX ${this.key()} 1 text`);
    await this.server.wait(4);
  }

  private async call(line: string): Promise<WireReply> {
    const reply = await this.client.call(...line.split(' '));
    this.transcript.push(`${line} => ${spellOnOneLine(reply)}`);
    return reply;
  }

  private key(): string {
    return `key:${this.random.below(KEYS)}`;
  }

  private member(): string {
    return `member:${this.random.below(MEMBERS)}`;
  }

  private pick<T>(choices: readonly T[]): T {
    return choices[this.random.below(choices.length)];
  }
}
