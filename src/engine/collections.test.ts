import { describe, expect, test } from 'vitest';
import { Random } from './base/random';
import { WorkCounter } from './base/work';
import type { Reply } from './protocol/reply';
import { createRedis } from './redis';

/** What recorded replies cannot show: chance, limits, and what a command tells the rest of the server. */

function start(...setUp: string[]) {
  const work = new WorkCounter();
  const server = createRedis({ nowMicros: () => 1e15, random: new Random(1), work, capacityBytes: 2 ** 30 });
  let latest: Reply = null;
  const client = server.connect({ address: 'test:1', send: (reply) => (latest = reply), close() {} });
  const run = (line: string): Reply => {
    server.execute(client, line.split(' '));
    return latest;
  };
  setUp.forEach(run);

  const events: string[] = [];
  const propagated: string[] = [];
  server.dirty = 0;
  server.hooks.keyEvent.push((_db, key, _class, event) => events.push(`${event} ${key}`));
  server.hooks.propagate.push((_db, argv) => propagated.push(argv.join(' ')));
  return { server, work, run, events, propagated };
}

const itemsOf = (reply: Reply) =>
  (Array.isArray(reply) ? reply : (reply as { items: Reply[] }).items) as string[];
const NUMBERS = Array.from({ length: 12 }, (_, index) => String(index));
const DOUBLED = NUMBERS.map((number) => `${number} ${number}`).join(' ');

test.each([
  ['HSET h a 1 b 2', 2, ['hset h'], 'HSET h a 1 b 2'],
  ['HINCRBYFLOAT h a 0.5', 1, ['hincrbyfloat h'], 'HSET h a 1.5'],
  ['HDEL h a x', 1, ['hdel h', 'del h'], 'HDEL h a x'],
  ['SADD s a', 0, [], null],
  ['SMOVE s t a', 2, ['srem s', 'del s', 'new t', 'sadd t'], 'SMOVE s t a'],
  ['SPOP s', 1, ['spop s', 'del s'], 'SREM s a'],
  ['SPOP s 5', 1, ['spop s', 'del s'], 'DEL s'],
  ['SDIFFSTORE h s s', 1, ['del h'], 'SDIFFSTORE h s s'],
  ['ZADD z 1 a 5 b 3 c', 2, ['zadd z'], 'ZADD z 1 a 5 b 3 c'],
  ['ZINCRBY z 0 a', 0, [], null],
  ['ZMPOP 1 z MAX COUNT 9', 2, ['zpopmax z', 'del z'], 'ZPOPMAX z 2'],
  ['ZUNIONSTORE h 2 z s', 1, ['zunionstore h'], 'ZUNIONSTORE h 2 z s'],
  ['EXPIRE z 1 NX', 1, ['expire z'], 'PEXPIREAT z 1000000001000 NX'],
])('%s announces its changes', (line, changes, expectedEvents, form) => {
  const { server, run, events, propagated } = start('HSET h a 1', 'SADD s a', 'ZADD z 1 a 2 b');
  run(line);
  expect([server.dirty, events, propagated]).toEqual([changes, expectedEvents, form === null ? [] : [form]]);
});

test.each([3, 11])('SPOP of %i in 12 removes and propagates the members that it returns', (count) => {
  const { run, propagated } = start(`SADD s ${NUMBERS.join(' ')}`);
  const popped = itemsOf(run(`SPOP s ${count}`));
  expect(popped).toHaveLength(count);
  expect([...popped, ...itemsOf(run('SMEMBERS s'))].sort()).toEqual([...NUMBERS].sort());
  expect(propagated).toEqual(['MULTI', ...popped.map((member) => `SREM s ${member}`), 'EXEC']);
});

describe.each([128, 0])('with room for %i packed elements', (limit) => {
  const setUp = [
    `CONFIG SET hash-max-listpack-entries ${limit} set-max-intset-entries ${limit} zset-max-listpack-entries ${limit}`,
    `SADD s ${NUMBERS.join(' ')}`,
    `HSET h ${DOUBLED}`,
    `ZADD z ${DOUBLED}`,
  ];

  test.each(['SRANDMEMBER s', 'HRANDFIELD h', 'ZRANDMEMBER z'])('%s draws evenly', (command) => {
    const { run } = start(...setUp);
    for (const count of [1, 3, 10, -2, -40]) {
      const tally = NUMBERS.map(() => 0);
      for (let draws = 0; draws < 100 * NUMBERS.length; draws += Math.abs(count)) {
        const drawn = itemsOf(run(`${command} ${count}`));
        expect(count > 0 ? new Set(drawn).size : -drawn.length).toBe(count);
        for (const name of drawn) tally[Number(name)]++;
      }
      expect(tally.filter((times) => times < 60 || times > 140)).toEqual([]);
    }
  });

  test.each([1, 3, 10, -40])('%i random elements come with their own values and scores', (count) => {
    const { run } = start(...setUp);
    const fields = itemsOf(run(`HRANDFIELD h ${count} WITHVALUES`));
    expect(fields).toEqual(fields.map((_, index) => fields[index & ~1]));
    const members = itemsOf(run(`ZRANDMEMBER z ${count} WITHSCORES`));
    expect(members).toEqual(
      members.map((item, index) =>
        index % 2 ? { type: 'double', value: Number(members[index - 1]) } : item,
      ),
    );
    expect([fields.length, members.length]).toEqual([2 * Math.abs(count), 2 * Math.abs(count)]);
  });
});

test('a reply of too many or too long repeats is refused', () => {
  const { run } = start('SADD s a', `HSET h f ${'x'.repeat(2 ** 20)}`);
  const refusal = { type: 'error', text: expect.stringContaining('ERR Rehash draws at most') };
  expect(run('SRANDMEMBER s -9223372036854775807')).toEqual(refusal);
  expect(run('HRANDFIELD h -1000 WITHVALUES')).toEqual(refusal);
  expect(run('HRANDFIELD h -1000')).toHaveLength(1000);
});

test.each(['SMEMBERS k', 'SUNION k', 'ZUNION 1 k', 'SRANDMEMBER k 5000'])(
  '%s takes modelled time by its size',
  (line) => {
    const nanosFor = (size: number) => {
      const { run, work } = start(`SADD k ${Array.from({ length: size }, (_, index) => index).join(' ')}`);
      const before = work.nanos;
      run(line);
      return work.nanos - before;
    };
    expect(nanosFor(500)).toBeGreaterThan(10 * nanosFor(5));
  },
);
