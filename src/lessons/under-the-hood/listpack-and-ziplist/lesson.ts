import type { Action } from '../../../engine/world/action';
import type { Lesson } from '../../format';
import { bytesOf, replied, stageOn, valueOf } from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';

const USER = 'HSET user name ana city oslo plan free age 30';
const BORDERLINE = [...'abcde'].map((letter) => letter.repeat(250));
const LONG_TEXT = 'x'.repeat(251);

const besideZiplist = (key: string): Action => ({ kind: 'ziplist', db: 0, key, isShown: true });

/** What the latest action did to the ziplist. */
function latestEdit(seen: Seen): { mended: number; grown: number; hasInserted: boolean } {
  const events = seen.events('value', 'ziplist', { since: seen.actionCount });
  const { mended = 0, grown = 0 } = events.find((event) => event.what === 'total') ?? {};
  return { mended, grown, hasInserted: events.some(({ what }) => what === 'insert') };
}

function sizeOfLastEntry(seen: Seen): number {
  const picture = seen.picture('value', valueOf('user'));
  if (picture?.kind !== 'listpack') return 0;
  const { tag, dataLength, backlen } = picture.elements.at(-1)!.entries[1];
  return tag.length + dataLength + backlen.length;
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'bytes',
      stage: stageOn('user'),
      setup: ['HSET user name ana'],
      prediction: {
        script: ['HSET user age 30'],
        outcome: (seen) => `bytes-${sizeOfLastEntry(seen)}`,
        expected: 'bytes-2',
      },
      runs: {
        wider: { script: ['HSET user age 300'], shows: (seen) => sizeOfLastEntry(seen) === 3 },
        widest: { script: ['HSET user age 70000'], shows: (seen) => sizeOfLastEntry(seen) === 5 },
      },
    },
    {
      id: 'trade',
      stage: stageOn('user'),
      setup: [USER],
      facts: (seen, rehearse) => ({
        packed: bytesOf(seen, 'user'),
        table: bytesOf(rehearse(['DEL user', 'CONFIG SET hash-max-listpack-entries 0', USER]), 'user'),
        shifted: rehearse(['HSET user name anastasia']).events('value', 'edit')[0].shiftedBytes,
      }),
      runs: {
        rename: {
          script: ['HSET user name anastasia'],
          shows: (seen) => seen.events('value', 'edit')[0].shiftedBytes > 0,
        },
        names: {
          script: [
            'CONFIG GET hash-max-zipmap-entries',
            'CONFIG GET hash-max-ziplist-entries',
            'OBJECT ENCODING user',
          ],
          shows: replied('(empty array)', '1) "hash-max-ziplist-entries"\n2) "512"', '"listpack"'),
        },
      },
    },
    {
      id: 'prevlen',
      stage: stageOn('words'),
      setup: ['RPUSH words one three eleven', besideZiplist('words')],
      runs: {
        insert: {
          script: ['LINSERT words BEFORE three twelve'],
          shows: (seen) => latestEdit(seen).mended === 1 && latestEdit(seen).grown === 0,
        },
      },
    },
    {
      id: 'cascade',
      stage: stageOn('posts'),
      setup: [`RPUSH posts ${BORDERLINE.join(' ')}`, besideZiplist('posts')],
      prediction: {
        script: [`LPUSH posts ${LONG_TEXT}`],
        outcome: (seen) => `grown-${latestEdit(seen).grown}`,
        expected: 'grown-5',
      },
    },
    {
      id: 'delete',
      stage: stageOn('posts'),
      setup: [
        `RPUSH posts hi ${'x'.repeat(300)} ok ${BORDERLINE.slice(0, 3).join(' ')}`,
        besideZiplist('posts'),
      ],
      task: guided({
        goals: { cascade: (seen) => latestEdit(seen).grown >= 3 && !latestEdit(seen).hasInserted },
        misses: {
          cascade: (seen) => seen.writes > 0,
        },
        solution: ['LREM posts 1 ok'],
        mistakes: [['LREM posts 1 hi'], ['RPOP posts'], [`LINSERT posts AFTER ok ${LONG_TEXT}`]],
      }),
    },
    {
      id: 'rare',
      stage: stageOn('user'),
      setup: ['HSET user bio none name ana', besideZiplist('user')],
      prediction: {
        script: [`HSET user bio ${LONG_TEXT}`],
        outcome: (seen) => (seen.events('value', 'convert')[0]?.limit === 64 ? 'convert' : 'one'),
        expected: 'convert',
      },
    },
  ],
};
