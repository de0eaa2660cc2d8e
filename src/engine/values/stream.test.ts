import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toInt64 } from '../base/integers';
import { Random } from '../base/random';
import { WorkCounter } from '../base/work';
import { createRedis } from '../redis';
import { Listpack } from '../structures/listpack';
import { StreamValue } from './stream';
import { compareIds, idFromKey, idToKey, MAX_ID, MIN_ID, type StreamId } from './stream-id';
import { StreamNode } from './stream-node';
import { trimStream } from './stream-trim';

function start() {
  const host = {
    nowMicros: () => 1e9,
    random: new Random(1),
    work: new WorkCounter(),
    capacityBytes: 2 ** 30,
  };
  return createRedis(host, { directives: [['stream-node-max-entries', '4']] });
}
const context = start().keyspace;

const halves = fc.oneof(fc.nat(9), fc.bigInt(0n, 2n ** 64n - 1n).map(toInt64));
const ids = fc.record({ ms: halves, seq: halves }, { noNullPrototype: true });
const pairs = fc.constantFrom(['f', '1'], ['f', 'text'], ['7', '', 'f', '-5']);

function read(stream: StreamValue, from: StreamId, to: StreamId, reverse: boolean) {
  const entries: [StreamId, string[]][] = [];
  stream.scan(from, to, reverse, ({ id, node, at }) => entries.push([id, node.pairsAt(at)]));
  return entries;
}

test('keys sort as their IDs do, and turn back into them', () => {
  fc.assert(
    fc.property(ids, ids, (a, b) => {
      expect(idFromKey(idToKey(a))).toEqual(a);
      expect(idToKey(a) < idToKey(b)).toBe(compareIds(a, b) < 0);
    }),
    { seed: 1 },
  );
});

test('holds what a sorted array holds through appends, deletions and a trim', () => {
  const entries = fc.uniqueArray(fc.tuple(ids, pairs, fc.boolean()), {
    selector: ([id]) => idToKey(id),
    maxLength: 30,
    size: 'max',
  });
  fc.assert(
    fc.property(entries, fc.oneof(fc.nat(20), ids), ids, ids, (all, threshold, from, to) => {
      const stream = new StreamValue(context);
      const emptyBytes = stream.bytes;
      all.sort(([a], [b]) => compareIds(a, b));
      for (const [id, fields] of all) stream.append(id, fields);
      for (const [id, , isDoomed] of all) if (isDoomed) stream.delete(id);
      trimStream(stream, { threshold, isApproximate: false, limit: Infinity });

      const live = all.filter(([, , isDoomed]) => !isDoomed).map(([id, fields]) => [id, fields] as const);
      const kept = live.filter(([id], index) =>
        typeof threshold === 'number' ? live.length - index <= threshold : compareIds(id, threshold) >= 0,
      );
      const inRange = kept.filter(([id]) => compareIds(id, from) >= 0 && compareIds(id, to) <= 0);
      expect(read(stream.copy(), MIN_ID, MAX_ID, false)).toEqual(kept);
      expect(read(stream, from, to, false)).toEqual(inRange);
      expect(read(stream, from, to, true)).toEqual(inRange.reverse());
      expect([stream.length, stream.firstId]).toEqual([kept.length, kept[0]?.[0] ?? MIN_ID]);

      for (const node of stream.nodes.items()) {
        expect(StreamNode.fromListpack(node.masterId, node.listpack)?.liveCount).toBe(node.liveCount);
        stream.removeNode(node);
      }
      expect(stream.bytes).toBe(emptyBytes);
    }),
    { seed: 2, numRuns: 200 },
  );
});

test('a node is refused if any count or flag in its listpack is wrong', () => {
  const sound = [1, 1, 1, 'f', 0, 3, 0, 0, 'a', 4, 0, 1, 0, 1, 'g', 'b', 6];
  const load = (elements: (string | number)[]) => {
    const listpack = new Listpack();
    elements.forEach((element) => listpack.append(element));
    return StreamNode.fromListpack(MIN_ID, listpack);
  };
  expect(load(sound)).toMatchObject({ liveCount: 1, deletedCount: 1 });
  for (const index of [0, 1, 2, 4, 5, 9, 10, 13, 16]) {
    for (const wrong of [2, -1, 2 ** 40 + 2, 'x'])
      expect(load(sound.map((element, at) => (at === index ? wrong : element)))).toBeNull();
  }
  for (let length = 0; length < sound.length; length++) expect(load(sound.slice(0, length))).toBeNull();
});

test('a destroyed group gives all of its memory back', () => {
  const stream = new StreamValue(context);
  stream.addGroup('kept', MIN_ID, 0);
  const before = stream.bytes;
  const group = stream.addGroup('g', MIN_ID, 0)!;
  const consumers = ['ana', 'bo'].map((name) => group.addConsumer(name, 0)!);
  for (let step = 0; step < 50; step++) group.assign({ ms: step % 31, seq: 0 }, consumers[step % 2], 0, 1);
  expect(consumers[0].pending.size + consumers[1].pending.size).toBe(31);
  stream.deleteGroup(group);
  expect(stream.bytes).toBe(before);
});

test('what depends on the clock or on nodes is propagated as its outcome', () => {
  const server = start();
  const client = server.connect({ address: 'test:1', send() {}, close() {} });
  const propagated: string[] = [];
  server.hooks.propagate.push((_db, argv) => propagated.push(argv.join(' ')));
  const effectOf = (line: string) => {
    server.execute(client, line.split(' '));
    return propagated.splice(0);
  };
  effectOf('XGROUP CREATE s g 0 MKSTREAM');
  expect(effectOf('XADD s MAXLEN ~ 0 * f v')).toEqual(['XADD s MAXLEN = 0 1000000-0 f v']);
  expect(effectOf('XADD s MINID ~ 5 * f v')).toEqual(['XADD s MINID = 1000000-1 1000000-1 f v']);
  expect(effectOf('XREADGROUP GROUP g ana STREAMS s >')).toEqual([
    'XCLAIM s g ana 0 1000000-1 TIME 1000000 RETRYCOUNT 1 FORCE JUSTID LASTID 1000000-1',
  ]);
  effectOf('XADD s * f v');
  expect(effectOf('XREADGROUP GROUP g bo NOACK STREAMS s >')).toEqual([
    'MULTI',
    'XGROUP CREATECONSUMER s g bo',
    'XGROUP SETID s g 1000000-2 ENTRIESREAD 3',
    'EXEC',
  ]);
});
