import { isArrayReply, isErrorReply } from '../../../engine/protocol/reply';
import type { Preset } from '../../../engine/world/network/move';
import type { Facts, Lesson, Move } from '../../format';
import { advance, numbered } from '../../kit';
import { conf, kill, NETWORK, preset, startWriter } from '../../network-kit';
import type { Seen } from '../../seen';
import { latestCode, mastersHolding, secondsFromKill } from '../cluster-kit';

const stage = NETWORK;
const LIMIT = { directives: conf('maxmemory 5mb') };
const PHOTOS = numbered('photos:', 9, 1);
const UPLOAD = PHOTOS.map((key) => `SETRANGE ${key} 999999 x`);
const MOST_PHOTOS_ON_A_NODE = 4;
const TRANSFER = ['MULTI', 'DECRBY balance:ana 10', 'INCRBY balance:bo 10', 'EXEC'];
const CRASH = [advance(100), kill(1), advance(20_000)];

const refusals = (seen: Seen): number => seen.replies.filter(isErrorReply).length;
const isOnAMaster = (seen: Seen, key: string): boolean => mastersHolding(seen, key).length > 0;

function crashUnderLoad(name: Preset['name']): Move[] {
  const routing = ({ replicas: 'direct', sentinels: 'sentinel', cluster: 'cluster' } as const)[name];
  return [preset(name), startWriter(100, routing), ...CRASH];
}

const isWritingAgain = (seen: Seen): boolean => seen.network.writer?.latestError === null;

/** A replica was promoted, and no command of the learner's did that. */
function hasHealedItself(seen: Seen): boolean {
  const automatic = [...seen.milestones('+switch-master'), ...seen.milestones('votes')];
  return automatic.length > 0 && seen.milestones('promoted').length > 0;
}

function spread(seen: Seen): Facts {
  const [first, second, third] = [1, 2, 3].map((node) => seen.node(node)?.keyCount ?? 0);
  return { first, second, third };
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'copies',
      stage,
      setup: [preset('replicas', LIMIT)],
      prediction: {
        script: [...UPLOAD, advance(100)],
        outcome: (seen) => (latestCode(seen) === 'OOM' ? 'full' : 'fits'),
        expected: 'full',
        facts: (seen) => ({ stored: PHOTOS.length - refusals(seen) }),
      },
    },
    {
      id: 'shards',
      stage,
      setup: [preset('cluster', LIMIT)],
      liveFacts: spread,
      runs: {
        upload: {
          script: [...UPLOAD, advance(100)],
          shows: (seen) => PHOTOS.every((key) => isOnAMaster(seen, key)),
        },
        price: {
          script: ['SELECT 1', 'RENAME photos:1 cover', 'SINTER fans:ana fans:bo'],
          shows: (seen) => /not allowed.*CROSSSLOT.*CROSSSLOT/.test(seen.printed(3)),
        },
      },
    },
    {
      id: 'night',
      stage,
      facts: (_, rehearse) => ({
        sentinelSeconds: secondsFromKill(rehearse(crashUnderLoad('sentinels')), '+promoted-slave'),
        clusterSeconds: secondsFromKill(rehearse(crashUnderLoad('cluster')), 'promoted'),
      }),
      prediction: {
        script: crashUnderLoad('replicas'),
        outcome: (seen) => (seen.milestones('promoted').length > 0 ? 'promoted' : 'waiting'),
        expected: 'waiting',
      },
      runs: {
        sentinel: { script: crashUnderLoad('sentinels'), fresh: true, shows: isWritingAgain },
        cluster: { script: crashUnderLoad('cluster'), fresh: true, shows: isWritingAgain },
      },
    },
    {
      id: 'wallet',
      stage,
      runs: {
        transfer: { script: TRANSFER, shows: (seen) => isOnAMaster(seen, 'balance:bo') },
        crash: { script: CRASH, shows: (seen) => seen.serverOf(1) === null },
      },
      task: {
        goals: {
          survives: (seen) =>
            hasHealedItself(seen) &&
            seen.replies.some((reply) => isArrayReply(reply) && reply.length === 2) &&
            ['ana', 'bo'].every((name) => isOnAMaster(seen, `balance:${name}`)),
        },
        solution: [preset('sentinels'), ...TRANSFER, ...CRASH],
        mistakes: (['replicas', 'cluster'] as const).map((name) => [preset(name), ...TRANSFER, ...CRASH]),
      },
    },
    {
      id: 'album',
      stage,
      runs: {
        upload: { script: UPLOAD, shows: (seen) => isOnAMaster(seen, 'photos:9') },
        crash: { script: CRASH, shows: (seen) => seen.serverOf(1) === null },
      },
      task: {
        goals: {
          fits: (seen) =>
            PHOTOS.every((key) => isOnAMaster(seen, key)) &&
            seen.network.nodes.every(({ keyCount }) => keyCount <= MOST_PHOTOS_ON_A_NODE),
          survives: (seen) => hasHealedItself(seen) && PHOTOS.every((key) => isOnAMaster(seen, key)),
        },
        solution: [preset('cluster'), ...UPLOAD, ...CRASH],
        mistakes: [
          [preset('sentinels'), ...UPLOAD, ...CRASH],
          [preset('cluster'), ...UPLOAD, advance(100), kill(4), ...CRASH],
        ],
      },
    },
  ],
};
