import { distanceBetween } from '../../../engine/structures/earth';
import { positionOf } from '../../../engine/structures/geohash';
import type { Lesson } from '../../format';
import { byReply, KEYSPACE_TABLE, replied } from '../../kit';
import { guided } from '../../near-misses';
import { byNames, inside, namesReplied, scoresAt, stringsReplied } from '../contents';

const stage = inside('shops');
const SHOPS = [
  'GEOADD shops 116.3975 39.9087 tiananmen 116.4109 39.9149 wangfujing 116.3740 39.9100 xidan',
  'GEOADD shops 116.3980 39.8995 qianmen 116.4180 39.9084 dongdan 116.3960 39.9405 gulou',
  'GEOADD shops 116.4610 39.9090 guomao 116.4540 39.9340 sanlitun',
];
const NEARBY = 'GEOSEARCH shops FROMLONLAT 116.405 39.910 BYRADIUS';
const NEW_SITE = { longitude: 116.45, latitude: 39.912 };

export const lesson: Lesson = {
  steps: [
    {
      id: 'score',
      stage,
      stageBeforeGuess: KEYSPACE_TABLE,
      setup: [SHOPS[0]],
      prediction: {
        script: ['TYPE shops'],
        outcome: byReply({ geo: 'geo', hash: 'hash', zset: 'zset' }),
        expected: 'zset',
      },
      runs: {
        add: { script: ['GEOADD shops 116.3980 39.8995 qianmen'], shows: replied('(integer) 1') },
        score: { script: ['ZSCORE shops qianmen'], shows: replied('"4069885359980015"') },
      },
    },
    {
      id: 'position',
      stage,
      setup: SHOPS,
      prediction: {
        script: ['GEOPOS shops tiananmen'],
        outcome: (seen) => (Number(stringsReplied(seen)[0]) === 116.3975 ? 'same' : 'near'),
        expected: 'near',
      },
      runs: {
        distance: {
          script: ['GEODIST shops tiananmen qianmen m'],
          shows: (seen) => Math.round(Number(stringsReplied(seen)[0]) / 100) === 10,
        },
        swapped: {
          script: ['GEOADD shops 39.9087 116.3975 oops'],
          shows: (seen) => seen.printed().includes('invalid longitude,latitude pair'),
        },
      },
    },
    {
      id: 'edge',
      stage: inside('places'),
      stageBeforeGuess: { ...KEYSPACE_TABLE, pinned: true },
      setup: [
        'GEOADD places -0.1276 51.5072 london -3.1883 55.9533 edinburgh 2.3522 48.8566 paris',
        'GEOADD places -0.0005 51.4779 west 0.0005 51.4779 east',
      ],
      runs: {
        apart: {
          script: ['GEODIST places west east m'],
          shows: (seen) => Math.round(Number(stringsReplied(seen)[0])) === 69,
        },
        hashes: {
          script: ['GEOHASH places west london east'],
          shows: (seen) => /^gcp\w+,gcp\w+,u10/.test(stringsReplied(seen).join()),
        },
      },
      prediction: {
        script: ['ZRANGE places 0 -1'],
        outcome: byNames({ apart: 'west london edinburgh paris east' }),
        expected: 'apart',
      },
    },
    {
      id: 'search',
      stage,
      setup: SHOPS,
      liveFacts: (seen) => {
        const tally = seen.events('value', 'gather').at(-1);
        const cells = seen.events('value', 'cover').at(-1)?.cells ?? 0;
        return { cells, measured: tally?.seen ?? 0, kept: tally?.kept ?? 0 };
      },
      runs: {
        near: { script: [`${NEARBY} 1 km`], shows: (seen) => stringsReplied(seen).length === 2 },
      },
    },
    {
      id: 'order',
      stage,
      setup: SHOPS,
      prediction: {
        script: [`${NEARBY} 3 km`],
        outcome: byNames({ farthest: 'xidan wangfujing qianmen tiananmen dongdan' }),
        expected: 'farthest',
      },
      runs: {
        sorted: {
          script: [`${NEARBY} 3 km ASC WITHDIST`],
          shows: (seen) => namesReplied(seen) === 'tiananmen wangfujing dongdan qianmen xidan',
        },
      },
    },
    {
      id: 'deliver',
      stage,
      setup: SHOPS,
      task: guided({
        goals: {
          move: (seen) => {
            const score = scoresAt(seen, 'shops').get('xidan');
            return score !== undefined && distanceBetween(positionOf(score), NEW_SITE) < 10;
          },
          close: (seen) => scoresAt(seen, 'shops').has('gulou') && !scoresAt(seen, 'shops').has('guomao'),
          nearest: (seen) => namesReplied(seen) === 'xidan sanlitun',
        },
        misses: {
          nearest: (seen) => stringsReplied(seen).includes('sanlitun'),
        },
        solution: [
          'GEOADD shops 116.45 39.912 xidan',
          'ZREM shops guomao',
          'GEOSEARCH shops FROMLONLAT 116.46 39.91 BYRADIUS 5 km ASC COUNT 2',
        ],
        mistakes: [
          ['GEOADD shops 39.912 116.45 xidan', 'GEOSEARCH shops FROMLONLAT 116.46 39.91 BYRADIUS 5 km'],
        ],
      }),
    },
  ],
};
