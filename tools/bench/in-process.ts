import { Random } from '../../src/engine/base/random';
import '../../src/engine/extras';
import { isErrorReply, type Reply } from '../../src/engine/protocol/reply';
import { createRedis } from '../../src/engine/redis';
import { createNodeHost } from '../serve/node-host';
import { importPeer } from './peers';
import { geometricMean, printTable, rate, ratio } from './report';

const KEYS = 100_000;
const ELEMENTS = 10_000;
const MS_PER_COMMAND = 500;
const BATCH = 20;

/** All are awaited for each command, as a caller of a peer must do. */
type Caller = (name: string, ...rest: string[]) => Promise<unknown>;

const COMMANDS: Record<string, (key: number, element: number) => string[]> = {
  set: (key) => [`key:${key}`, 'value'],
  get: (key) => [`key:${key}`],
  incr: (key) => [`counter:${key}`],
  lpush: () => ['list', 'value'],
  lpop: () => ['list'],
  hset: (_, element) => ['hash', `field:${element}`, 'value'],
  sadd: (_, element) => ['set', `member:${element}`],
  zadd: (key, element) => ['zset', String(key), `member:${element}`],
  zrank: (_, element) => ['zset', `member:${element}`],
  zrange: () => ['zset', '500', '599'],
  scan: (key) => [String(key), 'COUNT', '10'],
};

export function engineCaller(): (...argv: string[]) => Reply {
  const server = createRedis(createNodeHost(), { directives: [['enable-debug-command', 'yes']] });
  let latest: Reply = null;
  const client = server.connect({
    address: 'bench:0',
    send: (reply) => (latest = reply),
    close: () => undefined,
  });
  return (...argv) => {
    server.execute(client, argv);
    if (isErrorReply(latest)) throw new Error(latest.text);
    return latest;
  };
}

async function ioredisMockCaller(): Promise<Caller> {
  type Mock = Record<string, (...rest: string[]) => Promise<unknown>>;
  const { default: RedisMock } = await importPeer<{ default: new () => Mock }>('ioredis-mock');
  const mock = new RedisMock();
  return (name, ...rest) => mock[name](...rest);
}

async function jsRedisServerCaller(): Promise<Caller> {
  type Peer = { createInMemoryClient(): Promise<{ command: Caller }> };
  const client = await (await importPeer<Peer>('js-redis-server')).createInMemoryClient();
  return (...argv) => client.command(...argv);
}

async function measureAll(call: Caller): Promise<number[]> {
  for (let key = 0; key < KEYS; key++) await call('set', ...COMMANDS.set(key, 0));
  for (const name of ['hset', 'sadd', 'zadd']) {
    const elements = Array.from({ length: ELEMENTS }, (_, element) => COMMANDS[name](element, element));
    await call(name, elements[0][0], ...elements.flatMap((argv) => argv.slice(1)));
  }

  await call('lpush', 'list', ...Array.from({ length: ELEMENTS }, () => 'value'));

  const random = new Random(1);
  const rates: number[] = [];
  for (const [name, argumentsFor] of Object.entries(COMMANDS)) {
    const start = performance.now();
    let calls = 0;
    while (performance.now() - start < MS_PER_COMMAND) {
      for (const end = calls + BATCH; calls < end; calls++) {
        await call(name, ...argumentsFor(random.below(KEYS), random.below(ELEMENTS)));
      }
    }
    rates.push((calls * 1000) / (performance.now() - start));
  }
  return rates;
}

export async function benchInProcess(): Promise<void> {
  const callEngine = engineCaller();
  const columns = [
    await measureAll(async (...argv) => callEngine(...argv)),
    await measureAll(await ioredisMockCaller()),
    await measureAll(await jsRedisServerCaller()),
  ];
  const row = (name: string, [rehash, ...peers]: number[]): string[] => [
    name,
    ...[rehash, ...peers].map(rate),
    ...peers.map((peer) => ratio(rehash / peer)),
  ];
  printTable(
    'In process (commands a second)',
    ['Command', 'Rehash', 'ioredis-mock', 'js-redis-server', '× ioredis-mock', '× js-redis-server'],
    [
      ...Object.keys(COMMANDS).map((name, index) =>
        row(
          name.toUpperCase(),
          columns.map((rates) => rates[index]),
        ),
      ),
      row(
        'Geometric mean, without SCAN',
        columns.map((rates) => geometricMean(rates.slice(0, -1))),
      ),
    ],
  );
}
