import type { GeoShape } from '../../../../engine/frames/readings';
import { formatNumber as number, type Localized, plural } from '../../../i18n';
import { bold, code, keyName, rich } from '../../kit';
import type { Describe } from '../encoding';

function distance(metres: number): string {
  return metres < 1000 ? `${number(metres)} m` : `${number(metres / 1000)} km`;
}

function measure(shape: GeoShape): string {
  return 'radius' in shape ? distance(shape.radius) : `${distance(shape.width)} × ${distance(shape.height)}`;
}

export const describe: Localized<Describe<'geo'>> = {
  en: ({ length }, event, key) => {
    switch (event?.kind) {
      case 'halve': {
        const { member, step, bits, score } = event;
        const [across, up] = bits.slice(-2);
        return score === null
          ? rich`Step ${step} halves ${step === 1 ? 'the world' : 'the last cell'} both ways. ${keyName(member)} is in the ${up === '1' ? 'north' : 'south'}-${across === '1' ? 'east' : 'west'} quarter, which adds the bits ${bold(across + up)} (${code('geohashEncode')}).`
          : rich`After ${step} halvings the cell is under a metre wide. Its ${bits.length} bits are the score of ${keyName(member)}, ${bold(score)}, and the rest is a plain ZADD (${code('geoaddCommand')}).`;
      }
      case 'cover':
        return rich`For a ${'radius' in event.shape ? 'radius' : 'box'} of ${bold(measure(event.shape))}, Redis takes the grid of ${plural(event.step, 'halving')}. The centre’s cell and the neighbours that the area may reach make ${bold(plural(event.cells, 'cell'))} to read (${code('geohashCalculateAreasByShapeWGS84')}).`;
      case 'sweep':
        return rich`The places in cell ${event.cell + 1} share their first bits, so one range of scores finds them: ${event.seen === 0 ? 'there are none' : rich`${plural(event.seen, 'member')}, and measuring the distance keeps ${bold(number(event.kept))}`} (${code('membersOfGeoHashBox')}).`;
      case 'gather':
        return rich`The search measured ${number(event.seen)} of ${plural(length, 'member')} and kept ${bold(number(event.kept))}. Its cost depends on how many lie in the cells, not on how many are returned (${code('membersOfAllNeighbors')}).`;
      case 'locate':
        return rich`Only scores are stored. Each is decoded to the middle of its cell, so a position differs a little from the one that was added (${code('decodeGeohash')}).`;
      default:
        return rich`${key} is an ordinary sorted set of ${plural(length, 'member')}, whose scores are ${bold('geohashes')}. Places that share a cell have close scores, but neighbours across a cell’s edge may not.`;
    }
  },
  zh: ({ length }, event, key) => {
    switch (event?.kind) {
      case 'halve': {
        const { member, step, bits, score } = event;
        const [across, up] = bits.slice(-2);
        return score === null
          ? rich`第 ${step} 次二分${step === 1 ? '整个世界' : '上一个格子'}：${keyName(member)} 落在${across === '1' ? '东' : '西'}${up === '1' ? '北' : '南'}那一格，于是追加两位 ${bold(across + up)}（${code('geohashEncode')}）。`
          : rich`二分 ${step} 次后，格子已不到一米宽。这 ${bits.length} 位就是 ${keyName(member)} 的分数 ${bold(score)}，剩下的只是一次普通的 ZADD（${code('geoaddCommand')}）。`;
      }
      case 'cover':
        return rich`对于${'radius' in event.shape ? '半径' : '矩形'} ${bold(measure(event.shape))}，Redis 选用二分 ${event.step} 次的网格。中心所在的格子加上范围可能触及的邻格，共要读 ${bold(event.cells)} 个（${code('geohashCalculateAreasByShapeWGS84')}）。`;
      case 'sweep':
        return rich`格子 ${event.cell + 1} 里的地点前缀相同，查一个分数区间就能找全：${event.seen === 0 ? '这里一个也没有' : rich`共 ${number(event.seen)} 个，逐个算距离后保留 ${bold(number(event.kept))} 个`}（${code('membersOfGeoHashBox')}）。`;
      case 'gather':
        return rich`这次搜索计算了 ${number(length)} 个成员中的 ${number(event.seen)} 个，保留 ${bold(number(event.kept))} 个。开销取决于格子里有多少成员，而不是返回多少（${code('membersOfAllNeighbors')}）。`;
      case 'locate':
        return rich`Redis 只存分数。解码得到的是格子的中心，所以坐标和写入时略有不同（${code('decodeGeohash')}）。`;
      default:
        return rich`${key} 就是一个有 ${number(length)} 个成员的普通有序集合，分数是 ${bold('geohash')}。同一格子里的地点分数相近，但隔着格子边界的邻居可能相差很远。`;
    }
  },
};
