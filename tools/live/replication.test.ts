import { execFileSync } from 'node:child_process';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import type { Bytes } from '../../src/engine/base/bytes';
import { Random } from '../../src/engine/base/random';
import { loadRdb } from '../../src/engine/persistence/rdb/load';
import { RequestParser } from '../../src/engine/protocol/request-parser';
import { createRedis } from '../../src/engine/redis';
import { generateCommand } from '../fuzz/generate';
import { isUnfair } from '../fuzz/tolerance';
import { Client } from '../oracle/client';
import { EVERY_ENCODING } from '../oracle/every-encoding';
import { REFERENCE_ARGUMENTS, startRealRedis } from '../oracle/real-redis';
import type { ServerProcess } from '../oracle/server-process';
import { textOf } from '../oracle/wire-reply';
import { createNodeHost } from '../serve/node-host';
import { LOOPBACK } from '../serve/options';
import { startServeScript } from '../serve/serve-script';

const PATIENCE = { timeout: 60_000, interval: 20 };

class Node {
  constructor(
    readonly process: ServerProcess,
    private readonly client: Client,
  ) {}

  static async of(process: ServerProcess): Promise<Node> {
    const node = new Node(process, await Client.connect(process));
    await node.call('CONFIG', 'SET', 'repl-diskless-sync-delay', '0', 'repl-ping-replica-period', '3600');
    return node;
  }

  async call(...argv: Bytes[]): Promise<Bytes | null> {
    return textOf(await this.client.call(...argv));
  }

  async pipeline(commands: readonly Bytes[][]): Promise<void> {
    for (const argv of commands) this.client.send(argv);
    for (let left = commands.length; left > 0; left--) await this.client.receive();
  }

  async info(...sections: string[]): Promise<Record<string, string>> {
    const lines = (await this.call('INFO', ...sections))!.split('\r\n');
    return Object.fromEntries(lines.map((line) => line.split(':') as [string, string]));
  }

  follow(master: Node): Promise<Bytes | null> {
    return this.call('REPLICAOF', LOOPBACK, String(master.process.port));
  }
}

let real: Node;
let ours: Node;

beforeEach(async () => {
  real = await Node.of(await startRealRedis());
  ours = await Node.of(await startServeScript(REFERENCE_ARGUMENTS));
});
afterEach(() => Promise.all([real.process.stop(), ours.process.stop()]));

/** Random data commands. One that could block runs inside MULTI, where it does not. */
function randomCommands(seed: number, count: number): Bytes[][] {
  const random = new Random(seed);
  return Array.from({ length: count }, () => generateCommand(random))
    .filter(({ command, argv }) => !isUnfair(command.name, argv) && !/lex|randomkey/.test(command.name))
    .flatMap(({ command, argv }) =>
      command.flags.includes('blocking') ? [['MULTI'], argv, ['EXEC']] : [argv],
    );
}

async function expectEqualData(master: Node, replica: Node): Promise<void> {
  await vi.waitFor(async () => {
    const { master_replid, master_repl_offset } = await master.info('replication');
    expect(await replica.info()).toMatchObject({
      master_link_status: 'up',
      master_replid,
      master_repl_offset,
    });
    expect(await replica.call('DEBUG', 'DIGEST')).toBe(await master.call('DEBUG', 'DIGEST'));
  }, PATIENCE);
}

describe.each(['Redis', 'Rehash'])('with %s as the master', (name) => {
  const pair = (): Node[] => (name === 'Redis' ? [real, ours] : [ours, real]);

  test.each(['yes', 'no'])(
    'the other syncs, follows, and resumes after a break (diskless: %s)',
    async (isDiskless) => {
      const [master, replica] = pair();
      await master.call('CONFIG', 'SET', 'repl-diskless-sync', isDiskless);
      await master.call(
        'FUNCTION',
        'LOAD',
        "#!lua name=lib\nredis.register_function('one', function() return 1 end)",
      );
      await master.pipeline([...EVERY_ENCODING, ['DEBUG', 'POPULATE', '20000']]);
      await replica.follow(master);
      await expectEqualData(master, replica);
      expect(await replica.call('FUNCTION', 'DUMP')).toBe(await master.call('FUNCTION', 'DUMP'));

      await master.pipeline([['SELECT', '4'], ...EVERY_ENCODING, ...randomCommands(1, 3000)]);
      expect(await master.call('WAIT', '1', '0')).toBe('1');
      await expectEqualData(master, replica);

      await master.pipeline([['MULTI'], ['CLIENT', 'KILL', 'TYPE', 'replica'], ['INCR', 'missed'], ['EXEC']]);
      await expectEqualData(master, replica);
      expect(await master.info()).toMatchObject({ sync_full: '1', sync_partial_ok: '1' });
    },
  );

  test('FAILOVER makes them change places without a full sync', async () => {
    const [master, replica] = pair();
    await replica.follow(master);
    await expectEqualData(master, replica);
    await master.call('SET', 'before', '1');
    expect(await master.call('WAIT', '1', '0')).toBe('1');
    expect(await master.call('FAILOVER')).toBe('OK');
    await vi.waitFor(async () => expect(await replica.call('SET', 'after', '1')).toBe('OK'), PATIENCE);
    await expectEqualData(replica, master);
    expect(await replica.info()).toMatchObject({ sync_full: '0', sync_partial_ok: '1' });
  });
});

test('INFO replication has the same fields, in either role', async () => {
  const fieldsOf = async (master: Node, replica: Node): Promise<string[][]> => {
    await master.call('REPLICAOF', 'NO', 'ONE');
    await replica.follow(master);
    await expectEqualData(master, replica);
    return [Object.keys(await master.info('replication')), Object.keys(await replica.info('replication'))];
  };
  expect(await fieldsOf(ours, real)).toEqual(await fieldsOf(real, ours));
});

test('redis-cli --rdb fetches a snapshot', async () => {
  await ours.call('DEBUG', 'POPULATE', '1000');
  const target = ['-h', LOOPBACK, '-p', String(ours.process.port)];
  const snapshot = execFileSync('redis-cli', [...target, '--rdb', '-'], { stdio: 'pipe' });
  const reader = createRedis({ ...createNodeHost(), log: undefined });
  loadRdb(reader, snapshot);
  expect(reader.keyspace.keyCount).toBe(1000);
});

/** The commands that a master streams for these, with the times of day blanked out. */
async function streamFor(master: Node, commands: readonly Bytes[][]): Promise<string[]> {
  let received = '';
  const wire = await master.process.connect({
    onData: (bytes) => (received += bytes),
    onClose: () => undefined,
  });
  wire.write('SYNC\r\n');
  await vi.waitFor(async () => expect((await master.info()).slave0).toContain('online'), PATIENCE);
  await master.pipeline([...commands, ['SET', 'the', 'very end']]);
  await vi.waitFor(() => expect(received.endsWith('very end\r\n')).toBe(true), PATIENCE);

  const [header, length] = /^\n*\$(\d+)\r\n/.exec(received)!;
  const parser = new RequestParser({ maxBulkBytes: () => Infinity, authenticated: () => true });
  parser.feed(received.slice(header.length + Number(length)));
  const lines: string[] = [];
  for (let argv = parser.next(); argv !== null; argv = parser.next()) {
    lines.push(argv.map((word) => (/^\d{13,}$/.test(word) ? '<time>' : word)).join(' '));
  }
  return lines;
}

test('both masters turn the same commands into the same stream', async () => {
  const commands = [['DEBUG', 'SET-ACTIVE-EXPIRE', '0']];
  for (let seed = 1; seed <= 40; seed++) commands.push(['FLUSHALL'], ...randomCommands(seed, 500));
  const expected = await streamFor(real, commands);
  expect(expected.length).toBeGreaterThan(3000);
  expect(await streamFor(ours, commands)).toEqual(expected);
});

test.each(['16kb', '1mb'])('a backlog of %s holds the same bytes in both', async (size) => {
  const random = new Random(1);
  const batches = Array.from({ length: 30 }, () =>
    Array.from({ length: 20 }, () => [
      'SET',
      'key',
      'x'.repeat(random.below(random.below(8) === 0 ? 90_000 : 900)),
    ]),
  );
  const measure = async (master: Node): Promise<string[]> => {
    await master.call('CONFIG', 'SET', 'repl-backlog-size', size);
    await streamFor(master, []);
    await master.call('CLIENT', 'KILL', 'TYPE', 'replica');
    const figures = [];
    for (const batch of batches) {
      await master.pipeline(batch);
      const info = await master.info();
      figures.push(
        `${info.repl_backlog_first_byte_offset} ${info.repl_backlog_histlen} ${info.mem_total_replication_buffers}`,
      );
    }
    return figures;
  };
  expect(await measure(ours)).toEqual(await measure(real));
});
