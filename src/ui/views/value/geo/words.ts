import { defineMessages } from '../../../i18n/messages';

export const words = defineMessages({
  en: {
    name: 'A map of the members',
    members: 'members',
    drawn: 'drawn',
    encoding: 'sorted set',
    longitude: 'longitude',
    latitude: 'latitude',
    longitudeBits: (degrees: number) => `longitude ${degrees}: west 0, east 1`,
    latitudeBits: (degrees: number) => `latitude ${degrees}: south 0, north 1`,
    interleaved: 'taken in turns',
    score: 'score',
    cells: 'cell · range of scores · kept/measured',
    byScore: 'the members drawn, by score',
    kept: '✓ kept',
    rejected: '× rejected',
    current: 'cell being read',
  },
  zh: {
    name: '成员的地图',
    members: '成员',
    drawn: '已画出',
    encoding: '有序集合',
    longitude: '经度',
    latitude: '纬度',
    longitudeBits: (degrees) => `经度 ${degrees}：西 0，东 1`,
    latitudeBits: (degrees) => `纬度 ${degrees}：南 0，北 1`,
    interleaved: '交错排列',
    score: '分数',
    cells: '格子 · 分数区间 · 保留/计算',
    byScore: '图中的成员，按分数排序',
    kept: '✓ 保留',
    rejected: '× 排除',
    current: '正在读的格子',
  },
});

export type Words = typeof words.en;
