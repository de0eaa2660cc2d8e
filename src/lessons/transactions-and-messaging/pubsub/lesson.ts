import type { Reply } from '../../../engine/protocol/reply';
import { inside } from '../../data-types/contents';
import type { Lesson } from '../../format';
import { advance, CLIENTS, replied } from '../../kit';
import type { Seen } from '../../seen';

const stage = CLIENTS;
const EVENTS = ['PUBLISH user.login ana', 'PUBLISH order.paid 7', 'PUBLISH order.shipped 7'];

function pushedItems(reply: Reply): readonly Reply[] {
  return typeof reply === 'object' && reply !== null && 'type' in reply && reply.type === 'push'
    ? reply.items
    : [];
}

/** A message ends with its channel and its text, with or without a pattern before them. */
function messagesTo(seen: Seen, client: number): { channel: Reply; text: Reply }[] {
  return seen
    .received(client)
    .map(pushedItems)
    .filter(([kind]) => kind === 'message' || kind === 'pmessage')
    .map((items) => ({ channel: items.at(-2)!, text: items.at(-1)! }));
}

const textsTo = (seen: Seen, client: number): string =>
  messagesTo(seen, client)
    .map(({ text }) => text as string)
    .join();
const hasHeard = (seen: Seen, name: string): boolean =>
  messagesTo(seen, 2).some(({ channel }) => channel === name);

export const lesson: Lesson = {
  steps: [
    {
      id: 'fan-out',
      stage,
      setup: ['2> PING', '3> PING'],
      prediction: {
        script: ['2> SUBSCRIBE prices', '3> SUBSCRIBE prices', 'PUBLISH prices 101'],
        outcome: (seen) => ['none', 'one', 'both'][messagesTo(seen, 2).length + messagesTo(seen, 3).length],
        expected: 'both',
      },
      runs: { stored: { script: ['DBSIZE'], shows: replied('(integer) 0') } },
    },
    {
      id: 'offline',
      stage,
      setup: ['2> SUBSCRIBE prices'],
      prediction: {
        script: ['2> QUIT', 'PUBLISH prices 102', '2> SUBSCRIBE prices', 'PUBLISH prices 103'],
        outcome: (seen) => ({ '102,103': 'both', '103': 'new', '': 'neither' })[textsTo(seen, 2)] ?? 'other',
        expected: 'new',
      },
      runs: {
        limit: {
          script: ['CONFIG GET client-output-buffer-limit'],
          shows: (seen) => seen.printed().includes(`pubsub ${32 * 2 ** 20} ${8 * 2 ** 20} 60`),
        },
      },
    },
    {
      id: 'patterns',
      stage,
      setup: ['2> PING'],
      runs: { events: { script: EVENTS, shows: replied('(integer) 0', '(integer) 0', '(integer) 0') } },
      task: {
        goals: {
          orders: (seen) =>
            hasHeard(seen, 'order.paid') && hasHeard(seen, 'order.shipped') && !hasHeard(seen, 'user.login'),
          future: (seen) => hasHeard(seen, 'order.refunded'),
        },
        solution: ['2> PSUBSCRIBE order.*', ...EVENTS, 'PUBLISH order.refunded 7'],
        mistakes: [
          ['2> SUBSCRIBE order.*', ...EVENTS, 'PUBLISH order.refunded 7'],
          ['2> PSUBSCRIBE *', ...EVENTS],
        ],
      },
    },
    {
      id: 'notifications',
      stage,
      setup: ['2> PING'],
      runs: {
        listen: {
          script: ['CONFIG SET notify-keyspace-events Ex', '2> SUBSCRIBE __keyevent@0__:expired'],
          shows: (seen) => seen.client(2)?.subscriptions.count === 1,
        },
        expire: {
          script: ['SET order:7 unpaid EX 1', advance(2000)],
          shows: (seen) => textsTo(seen, 2) === 'order:7',
        },
      },
    },
    {
      id: 'keep',
      stage: inside('prices'),
      setup: ['XADD prices 1 price 101', 'XGROUP CREATE prices shop $'],
      runs: {
        late: {
          script: ['XADD prices 2 price 102', '2> XREADGROUP GROUP shop ana STREAMS prices >'],
          shows: (seen) => seen.printed().includes('"102"'),
        },
        pending: {
          script: ['2> QUIT', 'XPENDING prices shop'],
          shows: (seen) => seen.printed().startsWith('1) (integer) 1'),
        },
      },
    },
  ],
};
