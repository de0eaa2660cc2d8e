import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { acceptsArgumentCount, COMMANDS, subcommandsOf } from '../../src/engine/catalog/commands';
import { type Grammar, grammarOf, type Part } from '../../src/engine/catalog/grammar';
import { hasKeys, keysOf } from '../../src/engine/catalog/keys';
import { docsReply } from '../../src/engine/catalog/replies/docs-reply';
import { flagsReply, infoReply } from '../../src/engine/catalog/replies/info-reply';
import { encodeReply } from '../../src/engine/protocol/encode-reply';
import type { Reply } from '../../src/engine/protocol/reply';
import { splitArguments } from '../../src/engine/protocol/split-arguments';
import { Client } from '../oracle/client';
import { startRealRedis } from '../oracle/real-redis';
import type { Server } from '../oracle/server';
import { elementsOf, readReply, textOf, type WireReply } from '../oracle/wire-reply';

let server: Server;
let client: Client;

beforeAll(async () => {
  server = await startRealRedis();
  client = await Client.connect(server);
  await client.call('HELLO', '3');
});
afterAll(() => server?.stop());

const onWire = (reply: Reply) => readReply(encodeReply(reply, 3), 0)!.reply;

/** The reply without these fields, in any of its maps. */
function without(fields: string[], reply: WireReply): WireReply {
  if (!('items' in reply)) return reply;
  const isDropped = (index: number) =>
    reply.type === '%' && fields.includes(textOf(reply.items[index - (index % 2)])!);
  return {
    ...reply,
    items: reply.items.filter((_, index) => !isDropped(index)).map((item) => without(fields, item)),
  };
}

test('the catalog names exactly the commands of real Redis', async () => {
  const names = elementsOf(await client.call('COMMAND', 'LIST')).map(textOf);
  expect(COMMANDS.map((command) => command.name).sort()).toEqual(names.sort());
});

test("COMMAND INFO is the same for every command, but for Redis's notes and the order of subcommands", async () => {
  const comparable = (reply: WireReply) => {
    const fields = elementsOf(without(['notes'], reply));
    return [
      ...fields.slice(0, 9),
      fields[9].type,
      elementsOf(fields[9])
        .map((entry) => JSON.stringify(entry))
        .sort(),
    ];
  };
  for (const command of COMMANDS) {
    const [real] = elementsOf(await client.call('COMMAND', 'INFO', command.name));
    expect(comparable(onWire(infoReply(command, subcommandsOf(command))))).toEqual(comparable(real));
  }
});

test('COMMAND DOCS gives the same versions, group and flags for every command', async () => {
  const ownWords = ['summary', 'complexity', 'replaced_by', 'history', 'arguments', 'subcommands'];
  for (const command of COMMANDS) {
    const [, real] = elementsOf(await client.call('COMMAND', 'DOCS', command.name));
    expect(without(ownWords, onWire(docsReply(command, []))), command.name).toEqual(without(ownWords, real));
  }
});

const anyWord = fc.constantFrom(
  'a',
  'b',
  '',
  '0',
  '1',
  '2',
  '-1',
  '2x',
  'get',
  'store',
  'keys',
  'streams',
  'auth',
);

function wordsOf(grammar: Grammar): fc.Arbitrary<string[]> {
  return fc.tuple(...grammar.map(wordsOfPart)).map((lists) => lists.flat());
}

function wordsOfPart(part: Part): fc.Arbitrary<string[]> {
  if (part.kind === 'token') return fc.constant([part.text]);
  if (part.kind === 'value') return fc.tuple(part.type === 'int' ? fc.constantFrom('0', '1', '2') : anyWord);
  if (part.kind === 'choice')
    return fc.oneof(...[...part.branches, ...(part.optional ? [[]] : [])].map(wordsOf));
  return fc.array(wordsOfPart(part.part), { minLength: 1, maxLength: 3 }).map((lists) => lists.flat());
}

test('the keys and their flags are the same, in calls valid and damaged', async () => {
  for (const command of COMMANDS.filter(hasKeys)) {
    const calls = fc.tuple(
      wordsOf(grammarOf(command)),
      fc.nat(10),
      fc.nat(1),
      fc.array(anyWord, { maxLength: 2 }),
    );
    const numRuns = /[@?]|variable/.test(command.keys!) ? 400 : 15;
    for (const [words, ...damage] of fc.sample(calls, { seed: 1, numRuns })) {
      const argv = [...command.name.split('|'), ...words.toSpliced(damage[0], damage[1], ...damage[2])];
      if (!acceptsArgumentCount(command, argv.length)) continue;
      const real = await client.call('COMMAND', 'GETKEYSANDFLAGS', ...argv);
      const ours = keysOf(command, argv).map(({ position, flags }) => [argv[position], flagsReply(flags)]);
      expect(onWire(ours), JSON.stringify(argv)).toEqual(real.type === '-' ? onWire([]) : real);
    }
  }
});

test('an inline command is split as real Redis splits it', async () => {
  const piece = fc.constantFrom('"', "'", '\\', ' ', '\t', '\v', 'x', '4', 'n', 'a', '\xa0', '" ', "' ");
  for (const pieces of fc.sample(fc.array(piece), { seed: 1, numRuns: 1000 })) {
    // Every argument of DEL is a key, so this is an echo.
    const line = `COMMAND GETKEYS DEL first ${pieces.join('')}`;
    const connection = await Client.connect(server);
    connection.write(`${line}\r\n`);
    const real = (await connection.receive())!;
    connection.close();
    expect(splitArguments(line)?.slice(3), line).toEqual(
      real.type === '-' ? undefined : elementsOf(real).map(textOf),
    );
  }
});
