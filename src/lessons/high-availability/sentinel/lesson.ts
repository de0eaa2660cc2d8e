import type { NodeNumber } from '../../../engine/world/network/move';
import type { Lesson } from '../../format';
import { advance, replied } from '../../kit';
import {
  addNode,
  attach,
  delay,
  heal,
  kill,
  NETWORK,
  nextEvent,
  partition,
  preset,
  restart,
} from '../../network-kit';
import type { Seen } from '../../seen';
import { answersOf, happened, mastersOf, progressOf, show } from '../sentinels';

const stage = NETWORK;
/** The first Sentinel, after a master and two replicas. */
const SENTINEL = 4;
const WATCHED = [preset('sentinels'), attach(1, SENTINEL)];
const FAIL_OVER = 'SENTINEL FAILOVER mymaster';
const PREFER_NODE_3 = '2> CONFIG SET replica-priority 10';

const msUntil = (seen: Seen, kind: string): number =>
  seen.milestones(kind)[0].atMs - seen.milestones('killed')[0].atMs;
const announcerOf = (seen: Seen, kind: string): NodeNumber => seen.milestones(kind).at(0)?.node ?? SENTINEL;
const sendersOfHellos = (seen: Seen): Set<string> =>
  new Set(JSON.stringify(seen.received(2)).match(/[\d.]+,26379/g));

function followsNode3(seen: Seen, node: NodeNumber): boolean {
  const upstream = seen.node(node)?.upstream;
  return upstream?.isUp === true && upstream.address === seen.node(3)?.address;
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'discovery',
      stage,
      setup: [...WATCHED, attach(2, 1), show(SENTINEL)],
      runs: {
        known: {
          script: ['INFO sentinel'],
          shows: (seen) => seen.printed().includes('slaves=2,sentinels=3'),
        },
        hello: {
          script: ['2> SUBSCRIBE __sentinel__:hello', advance(2200)],
          shows: (seen) => sendersOfHellos(seen).size === 3,
        },
      },
    },
    {
      id: 'opinion',
      stage,
      setup: WATCHED,
      prediction: {
        script: [partition([SENTINEL]), advance(20_000)],
        outcome: progressOf,
        expected: 'sdown',
      },
      runs: {
        heal: {
          script: [heal(), advance(2000)],
          shows: (seen) => seen.milestones('-sdown').length === seen.milestones('+sdown').length,
        },
        misspelt: {
          script: [
            addNode(
              'sentinel monitor mymaster 10.0.0.1 6379 2',
              'sentinel down-after-miliseconds mymaster 5000',
            ),
          ],
          shows: (seen) => /Unrecognized sentinel configuration/.test(seen.node(7)?.startupError ?? ''),
        },
      },
    },
    {
      id: 'failover',
      stage,
      setup: WATCHED,
      facts: (_, rehearse) => {
        const seen = rehearse([kill(1), nextEvent('+promoted-slave')]);
        const [noticedMs, promotedMs] = [msUntil(seen, '+sdown'), msUntil(seen, '+promoted-slave')];
        return { noticed: (noticedMs / 1000).toFixed(1), rest: ((promotedMs - noticedMs) / 1000).toFixed(1) };
      },
      runs: {
        sdown: { script: [kill(1), nextEvent('+sdown')], shows: (seen) => progressOf(seen) === 'sdown' },
        odown: {
          script: [nextEvent('+odown')],
          shows: (seen) => progressOf(seen) === 'odown' && !happened(seen, '+elected-leader'),
        },
        elect: {
          script: (seen) => [show(announcerOf(seen, '+try-failover')), nextEvent('+elected-leader')],
          shows: (seen) => announcerOf(seen, '+elected-leader') === announcerOf(seen, '+try-failover'),
        },
        promote: {
          script: [nextEvent('+failover-end')],
          shows: (seen) =>
            seen.milestones('+config-update-from').length === 2 && mastersOf(seen).length === 1,
        },
      },
    },
    {
      id: 'ranking',
      stage,
      setup: [
        preset('sentinels', { replicas: 3 }),
        attach(2, 3),
        '2> CONFIG SET replica-priority 200',
        attach(2, 4),
        '2> CONFIG SET replica-priority 10',
        delay(4, 300),
        'SET order:1 paid',
        advance(10),
        kill(1),
        delay(4, 0),
      ],
      prediction: {
        script: [nextEvent('+promoted-slave')],
        outcome: (seen) => `node${mastersOf(seen).join()}`,
        expected: 'node4',
      },
      runs: {
        why: {
          script: (seen) => [show(announcerOf(seen, '+elected-leader')), '2> GET order:1'],
          shows: replied('(nil)'),
        },
      },
    },
    {
      id: 'return',
      stage,
      setup: [...WATCHED, kill(1), advance(10_000), attach(2, 1)],
      prediction: {
        script: [restart(1), advance(15_000), '2> SET stock 9'],
        outcome: (seen) => {
          if (seen.printed().includes('READONLY')) return 'replica';
          return mastersOf(seen).length === 1 ? 'back' : 'both';
        },
        expected: 'replica',
      },
      runs: {
        ask: {
          script: ['SENTINEL GET-MASTER-ADDR-BY-NAME mymaster'],
          shows: (seen) => seen.printed().includes(`10.0.0.${mastersOf(seen)[0]}`),
        },
        follow: { script: [attach(2, 1, 'sentinel'), '2> SET stock 9'], shows: replied('OK') },
      },
    },
    {
      id: 'majority',
      stage,
      setup: [preset('sentinels', { quorum: 1 }), attach(1, SENTINEL), kill(5), kill(6), advance(6000)],
      prediction: {
        script: [kill(1), nextEvent('+sdown'), advance(5000)],
        outcome: progressOf,
        expected: 'odown',
      },
      runs: {
        check: {
          script: ['SENTINEL CKQUORUM mymaster'],
          shows: (seen) => /NOQUORUM 1 usable.*majority/.test(seen.printed()),
        },
        alone: {
          fresh: true,
          script: ['SENTINEL RESET mymaster', advance(11_000), kill(1), nextEvent('+switch-master')],
          shows: (seen) => seen.milestones('+elected-leader').at(0)?.details.voters === 1,
        },
      },
    },
    {
      id: 'planned',
      stage,
      setup: [
        ...WATCHED,
        attach(2, 2),
        '2> CONFIG SET replica-priority 50',
        attach(2, 3),
        advance(11_000),
        show(SENTINEL),
      ],
      runs: { wait: { script: [advance(30_000)], shows: (seen) => mastersOf(seen).length === 1 } },
      task: {
        goals: {
          moved: (seen) => answersOf(seen).join() === '3,3,3' && seen.node(1)?.state === 'up',
          follow: (seen) => followsNode3(seen, 1) && followsNode3(seen, 2),
        },
        solution: [PREFER_NODE_3, FAIL_OVER, advance(30_000)],
        mistakes: [
          [FAIL_OVER, advance(30_000)],
          ['2> REPLICAOF NO ONE', advance(30_000)],
        ],
      },
    },
  ],
};
