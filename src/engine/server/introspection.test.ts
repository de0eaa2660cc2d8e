import { describe, expect, test } from 'vitest';
import { Random } from '../base/random';
import { WorkCounter } from '../base/work';
import { latencyGraph } from '../commands/latency-reports';
import { encodeReply } from '../protocol/encode-reply';
import { OK, type Reply } from '../protocol/reply';
import { createRedis } from '../redis';
import { Histogram } from './histogram';

/** What recorded replies cannot show, as it depends on time or differs from Redis on purpose. */

const START_SECONDS = 1e9;

/** As in a world, the clock moves by the counted work. */
function start(...directives: [string, string][]) {
  const work = new WorkCounter();
  const nowMicros = () => START_SECONDS * 1e6 + Math.floor(work.nanos / 1000);
  const server = createRedis(
    { nowMicros, random: new Random(1), work, capacityBytes: 2 ** 30 },
    { directives: [['enable-debug-command', 'yes'], ['enable-module-command', 'yes'], ...directives] },
  );
  let latest: Reply = null;
  const client = server.connect({ address: 'test:1', send: (reply) => (latest = reply), close() {} });
  const run = (line: string): Reply => {
    server.execute(client, line.split(' '));
    return latest;
  };
  const wire = (line: string) => encodeReply(run(line), 3);
  const field = (name: string) => new RegExp(`^${name}:(.*)$`, 'm').exec(wire('INFO all'))?.[1];
  const tick = () => {
    work.nanos += (server.timers.nextDueMicros - nowMicros()) * 1000;
    server.timers.runDue();
  };
  return { server, run, wire, field, tick };
}

describe('the slow log', () => {
  test('has the modelled time and the client', () => {
    const { run } = start();
    run('CLIENT SETNAME me');
    run('DEBUG SLEEP 2');
    expect(run('SLOWLOG GET')).toEqual([
      [0, START_SECONDS + 2, expect.closeTo(2e6, -1), ['DEBUG', 'SLEEP', '2'], 'test:1', 'me'],
    ]);
  });

  test.each([
    [`SET k ${'x'.repeat(130)}`, `SET k ${'x'.repeat(128)}... (2 more bytes)`],
    [`DEL${' k'.repeat(32)}`, `DEL${' k'.repeat(30)} ... (2 more arguments)`],
    ['CONFIG SET nonsense 1 masterauth secret', 'CONFIG SET nonsense 1 masterauth (redacted)'],
    ['MIGRATE h 0 k 0 0 AUTH2 user secret', 'MIGRATE h 0 k 0 0 AUTH2 (redacted) (redacted)'],
  ])('shortens or hides the arguments of command %#', (line, shown) => {
    const { run, server } = start(['slowlog-log-slower-than', '0']);
    run(line);
    expect(server.slowLog.entries[0].argv.join(' ')).toBe(shown);
  });
});

describe('latency', () => {
  test('a second keeps its worst spike, and an event its last 160 seconds', () => {
    const { run } = start(['latency-monitor-threshold', '100']);
    for (const seconds of [0.05, 0.3, 0.2]) run(`DEBUG SLEEP ${seconds}`);
    expect(run('LATENCY HISTORY command')).toEqual([[START_SECONDS, 300]]);
    run('DEBUG SLEEP 5');
    for (let count = 0; count < 200; count++) run('DEBUG SLEEP 1');
    expect(run('LATENCY HISTORY command')).toHaveLength(160);
    expect(run('LATENCY LATEST')).toEqual([['command', START_SECONDS + 205, 1000, 5000]]);
  });

  test.each([
    ['no', ['expire-del', 'expire-cycle'], '0'],
    ['yes', [], '1'],
  ])('with lazy expiry %s, a large value that expires causes %j', (lazily, events, freed) => {
    const { run, server, tick, field } = start(['lazyfree-lazy-expire', lazily]);
    run(`SADD s ${Array.from({ length: 50_000 }, (_, index) => `m${index}`).join(' ')}`);
    run('PEXPIRE s 1');
    run('CONFIG SET latency-monitor-threshold 1');
    tick();
    expect([...server.latency.series.keys()]).toEqual(events);
    expect(field('lazyfreed_objects')).toBe(freed);
  });

  test('the graph has a bar and an age for each sample', () => {
    const samples: [number, number][] = [
      [0, 100],
      [70, 250],
      [95, 500],
    ];
    const [heading, , ...rows] = latencyGraph('command', { samples, worstMs: 900 }, 100).split('\n');
    expect(heading).toBe('command - high 500 ms, low 100 ms (all time high 900 ms)');
    expect(rows).toEqual(['  #', '  |', ' o|', '_||', '   ', '135', 'm0s', ' s ', '']);
  });

  test("the histogram has Redis's buckets", () => {
    const histogram = new Histogram();
    for (const micros of [0, 1, 1, 3, 100, 5e6]) histogram.record(micros);
    expect([0, 50, 66, 80, 100].map((percent) => histogram.percentile(percent))).toEqual([
      0.001, 1.003, 3.007, 100.351, 1002438.655,
    ]);
    expect(histogram.cumulative()).toEqual([
      [1, 3],
      [4, 4],
      [132, 5],
      [1082130, 6],
    ]);
  });
});

describe('statistics', () => {
  test('the rate of commands is that of the last 1.6 seconds', () => {
    const { run, field, tick } = start();
    for (let ticks = 0; ticks < 30; ticks++) {
      for (let count = 0; count < 50; count++) run('PING');
      tick();
    }
    expect(field('instantaneous_ops_per_sec')).toBe('500');
    for (let ticks = 0; ticks < 18; ticks++) tick();
    expect(field('instantaneous_ops_per_sec')).toBe('0');
  });

  test('CONFIG RESETSTAT clears the counters', () => {
    const { run, field } = start();
    const names = ['keyspace_misses', 'errorstat_ERR', 'cmdstat_get', 'latency_percentiles_usec_get'];
    for (const line of ['GET k', 'NONSENSE']) run(line);
    expect(names.map(field)).toEqual([
      '1',
      'count=1',
      expect.stringMatching('calls=1'),
      expect.stringMatching('p99.9='),
    ]);
    run('CONFIG RESETSTAT');
    expect(names.map(field)).toEqual(['0', undefined, undefined, undefined]);
  });

  test('MEMORY STATS agrees with INFO, and the doctor sees a past peak', () => {
    const { run, wire, field } = start();
    run('DEBUG POPULATE 100 kept 50000');
    expect(wire('MEMORY STATS')).toContain(`dataset.bytes\r\n:${field('used_memory_dataset')}\r\n`);
    expect(wire('MEMORY DOCTOR')).toContain('nothing looks wrong');
    run('SETRANGE large 10000000 x');
    run('DEL large');
    expect(wire('MEMORY DOCTOR')).toContain('The peak was');
  });
});

describe('honest edges', () => {
  test('every command and subcommand has a handler, and only containers have none', () => {
    const { commands } = start().server;
    for (const command of commands.all.filter(({ subcommands }) => subcommands === null)) {
      expect(commands.bind(command)).toBeTypeOf('function');
    }
    expect(commands.all).toHaveLength(240 + 126);
  });

  test.each([
    'SHUTDOWN NOSAVE',
    'SYNC',
    'PSYNC ? -1',
    'REPLCONF rdb-filter-only functions',
    'MODULE LOAD a.so',
    'LOLWUT VERSION 5',
    'DEBUG SEGFAULT',
    'DEBUG LOADAOF',
    'DEBUG LOG text',
    'DEBUG SLEEP 1e9',
    'CONFIG SET maxmemory 1 tls-cluster yes',
    'CONFIG SET tls-port 1',
    'CONFIG SET port 1',
    'CONFIG SET bind ::1',
  ])('%s is refused, and changes nothing', (line) => {
    const { run, wire } = start();
    run('SET k v');
    const options = run('CONFIG GET *');
    expect(wire(line)).toMatch(/^-ERR .*Rehash cannot /);
    expect([run('GET k'), run('CONFIG GET *')]).toEqual(['v', options]);
  });

  test('start-up refuses what cannot be had, and takes the rest', () => {
    expect(() => start(['daemonize', 'yes'])).toThrow('Rehash cannot');
    expect(() => start(['unixsocketperm', '8'])).toThrow('octal');
    const { run } = start(
      ['save', '60 1'],
      ['save', '10 5'],
      ['unixsocketperm', '0700'],
      ['slaveof', 'NO ONE'],
    );
    expect(run('CONFIG GET save unixsocketperm')).toMatchObject({
      items: ['save', '60 1 10 5', 'unixsocketperm', '700'],
    });
    expect(run('CONFIG SET appendonly no port 6379')).toBe(OK);
  });

  test('where there is no standard output, DEBUG answers with what it would print', () => {
    const { run, wire } = start();
    run('HSET h age 36');
    expect(wire('DEBUG LISTPACK h')).toContain('14 bytes, 2 entries\n  at byte 6: "age"\n  at byte 11: 36\n');
  });

  test('an attribute goes ahead of its reply', () => {
    expect(start().wire('DEBUG PROTOCOL attrib')).toMatch(
      /^\|1\r\n\$14\r\nkey-popularity\r\n\*2.*\$39\r\nSome/s,
    );
  });
});
