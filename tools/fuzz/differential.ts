import type { Bytes } from '../../src/engine/base/bytes';
import { Random } from '../../src/engine/base/random';
import { spellArgument } from '../../src/engine/protocol/split-arguments';
import { Client } from '../oracle/client';
import { EngineServer } from '../oracle/engine-server';
import { spellOnOneLine } from '../oracle/notation';
import type { Server } from '../oracle/server';
import { elementsOf, type WireReply } from '../oracle/wire-reply';
import { generateCommand } from './generate';
import { agree, isUnfair, LEXICAL_KEY } from './tolerance';
import { KEYS, pick } from './vocabulary';

/** Each episode starts from empty databases, with its own thresholds and protocol. */
export const COMMANDS_PER_EPISODE = 500;
const COMMANDS_PER_STATE_CHECK = 25;

/** Small limits bring the large encodings within reach of a few elements. */
const LIMITS: Record<string, readonly Bytes[]> = {
  'hash-max-listpack-entries': ['512', '4', '0'],
  'set-max-intset-entries': ['512', '2'],
  'zset-max-listpack-entries': ['128', '4', '0'],
  'list-max-listpack-size': ['-2', '1', '3'],
  'list-compress-depth': ['0', '0', '1'],
  'stream-node-max-entries': ['100', '3'],
  'hll-sparse-max-bytes': ['3000', '30'],
};

interface Request {
  name: string;
  argv: Bytes[];
  /** It could block, so it runs inside MULTI, where it answers at once. */
  isBlocking?: boolean;
}

export interface EpisodeResult {
  /** The names of the commands that were answered without an error. */
  succeeded: Set<string>;
  /** The first difference, ready to print. After it the two servers cannot be compared. */
  difference: string | null;
}

function plain(...argv: Bytes[]): Request {
  return { name: argv[0], argv };
}

function planEpisode(seed: number): Request[] {
  const random = new Random(seed);
  const requests = [
    plain('debug', 'pause-cron', '1'),
    plain('flushall'),
    plain(
      'config',
      'set',
      ...Object.entries(LIMITS).flatMap(([name, values]) => [name, pick(random, values)]),
    ),
    plain('zadd', LEXICAL_KEY, ...[...'abcde123'].flatMap((member) => ['0', member])),
  ];
  for (let count = 1; count <= COMMANDS_PER_EPISODE;) {
    const { command, argv } = generateCommand(random);
    const { name } = command;
    if (name.includes('lex') && random.fraction() < 0.9) argv[1] = LEXICAL_KEY;
    if (isUnfair(name, argv)) continue;
    // RANDOMKEY would delete whichever dead keys chance led it to.
    if (name === 'randomkey') requests.push(plain('exists', ...KEYS));
    requests.push({ name, argv, isBlocking: command.flags.includes('blocking') });
    if (count++ % COMMANDS_PER_STATE_CHECK !== 0) continue;
    requests.push(
      plain('debug', 'digest-value', ...KEYS),
      plain('debug', 'digest'),
      plain('debug', 'htstats', '0'),
      ...KEYS.map((key) => plain('object', 'encoding', key)),
    );
  }
  return requests;
}

async function answers(server: Server, protocol: Bytes, requests: readonly Request[]): Promise<WireReply[]> {
  const client = await Client.connect(server);
  await client.call('hello', protocol);
  for (const { argv, isBlocking } of requests) {
    for (const words of isBlocking ? [['multi'], argv, ['exec']] : [argv]) client.send(words);
  }
  const replies: WireReply[] = [];
  const next = async (): Promise<WireReply> =>
    (await client.receive()) ?? { type: '-', text: 'the connection closed' };
  for (const { isBlocking } of requests) {
    if (isBlocking) {
      const [, queued, executed] = [await next(), await next(), await next()];
      replies.push(queued.type === '-' || executed.type === '-' ? queued : elementsOf(executed)[0]);
    } else {
      replies.push(await next());
    }
  }
  client.close();
  return replies;
}

/** Sends one seeded episode to real Redis and to a fresh engine, and compares replies, encodings, digests and the keyspace's tables. */
export async function runEpisode(real: Server, seed: number): Promise<EpisodeResult> {
  const requests = planEpisode(seed);
  const protocol = seed % 3 === 0 ? '3' : '2';
  const [expected, actual] = await Promise.all(
    [real, new EngineServer()].map((server) => answers(server, protocol, requests)),
  );

  const succeeded = new Set<string>();
  for (const [index, { name, argv }] of requests.entries()) {
    if (expected[index].type !== '-') succeeded.add(name);
    if (agree(name, argv, expected[index], actual[index])) continue;
    const difference = [
      `seed ${seed}, request ${index}: ${argv.map(spellArgument).join(' ')}`,
      `  Redis:  ${spellOnOneLine(expected[index]).slice(0, 1500)}`,
      `  Rehash: ${spellOnOneLine(actual[index]).slice(0, 1500)}`,
    ].join('\n');
    return { succeeded, difference };
  }
  return { succeeded, difference: null };
}
