import { formatId } from '../../../engine/values/stream-id';
import { StreamValue } from '../../../engine/values/stream';
import type { ConsumerGroup } from '../../../engine/values/stream-group';
import type { Lesson } from '../../format';
import { advance, inOrder, replied } from '../../kit';
import { guided } from '../../near-misses';
import type { Seen } from '../../seen';
import { byInteger, inside, stringsReplied } from '../contents';

const stage = inside('orders');
const ITEMS = ['book', 'pen', 'mug'];
const ORDERS = ITEMS.map((item, index) => `XADD orders ${index + 1}-0 item ${item}`);
const GROUP = 'XGROUP CREATE orders packers 0';
const READ_AS_ANA = 'XREADGROUP GROUP packers ana COUNT 1 STREAMS orders >';
const ANA_READS = `2> ${READ_AS_ANA}`;
const BO_READS = 'XREADGROUP GROUP packers bo STREAMS orders >';
const ANA_DIES = [ANA_READS, '2> QUIT', advance(5000)];

function itemsReplied(seen: Seen): string {
  return stringsReplied(seen)
    .filter((text) => ITEMS.includes(text))
    .join(' ');
}

function packers(seen: Seen): ConsumerGroup | null {
  const stream = seen.value('orders');
  return stream instanceof StreamValue ? stream.group('packers') : null;
}

/** Each pending entry with its owner, such as `1-0 ana`. */
function pending(seen: Seen): string[] {
  return (packers(seen)?.pending.items() ?? []).map(({ id, consumer }) => `${formatId(id)} ${consumer.name}`);
}

export const lesson: Lesson = {
  steps: [
    {
      id: 'log',
      stage,
      setup: ORDERS.slice(0, 2),
      prediction: {
        script: ['XREAD COUNT 1 STREAMS orders 0', 'XLEN orders'],
        outcome: byInteger({ one: 1, two: 2 }),
        expected: 'two',
      },
      runs: {
        next: { script: ['XREAD STREAMS orders 1-0'], shows: (seen) => itemsReplied(seen) === 'pen' },
        add: { script: ['XADD orders * item mug'], shows: (seen) => /^"\d{13}-0"$/.test(seen.printed()) },
      },
    },
    {
      id: 'offline',
      stage,
      setup: ORDERS.slice(0, 1),
      runs: {
        send: { script: ['PUBLISH orders pen', ORDERS[1]], shows: replied('(integer) 0', '"2-0"') },
        back: { script: ['2> XREAD STREAMS orders 1-0'], shows: (seen) => itemsReplied(seen) === 'pen' },
      },
    },
    {
      id: 'groups',
      stage: inOrder(stage),
      setup: ORDERS,
      prediction: {
        script: [GROUP, ANA_READS, BO_READS],
        outcome: (seen) => ({ 'book pen mug': 'all', 'pen mug': 'rest' })[itemsReplied(seen)] ?? 'none',
        expected: 'rest',
      },
      runs: {
        ack: { script: ['XACK orders packers 2-0 3-0'], shows: (seen) => pending(seen).join() === '1-0 ana' },
        billing: {
          script: ['XGROUP CREATE orders billing 0', 'XREADGROUP GROUP billing cy STREAMS orders >'],
          shows: (seen) => itemsReplied(seen) === 'book pen mug',
        },
      },
    },
    {
      id: 'crash',
      stage: inOrder(stage),
      setup: [ORDERS[0], GROUP],
      prediction: {
        script: [...ANA_DIES, BO_READS],
        outcome: (seen) => (seen.replies.at(-1) === null || itemsReplied(seen) === '' ? 'nothing' : 'book'),
        expected: 'nothing',
      },
      runs: {
        pending: {
          script: ['XPENDING orders packers'],
          shows: (seen) => stringsReplied(seen).join() === '1-0,1-0,ana,1',
        },
        restart: {
          script: ['XREADGROUP GROUP packers ana STREAMS orders 0'],
          shows: (seen) => itemsReplied(seen) === 'book',
        },
      },
    },
    {
      id: 'reclaim',
      stage,
      setup: [
        ...ORDERS.slice(0, 2),
        GROUP,
        READ_AS_ANA,
        advance(5000),
        'XREADGROUP GROUP packers cy COUNT 1 STREAMS orders >',
      ],
      task: guided({
        goals: {
          claim: (seen) => pending(seen).join() === '1-0 bo,2-0 cy',
          ack: (seen) => pending(seen).join() === '2-0 cy' && packers(seen)!.consumers.get('bo') !== null,
        },
        misses: {
          claim: (seen) => pending(seen).includes('2-0 bo'),
          ack: (seen) => pending(seen).join() === '2-0 cy',
        },
        solution: ['XAUTOCLAIM orders packers bo 3000 0', 'XACK orders packers 1-0'],
        mistakes: [['XAUTOCLAIM orders packers bo 0 0'], ['XACK orders packers 1-0'], [BO_READS]],
      }),
    },
    {
      id: 'trim',
      stage: inOrder(stage),
      setup: [...ORDERS, GROUP, ANA_READS],
      prediction: {
        script: ['XTRIM orders MAXLEN 2', '2> XREADGROUP GROUP packers ana STREAMS orders 0'],
        outcome: (seen) => {
          if (itemsReplied(seen) === 'book') return 'kept';
          return stringsReplied(seen).includes('1-0') ? 'hollow' : 'gone';
        },
        expected: 'hollow',
      },
    },
  ],
};
