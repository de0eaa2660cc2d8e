import type { ReactNode } from 'react';
import type { ZiplistEvent } from '../../../../engine/frames/ziplist';
import { formatNumber, type Localized, plural } from '../../../i18n';
import { bold, code, keyName, rich } from '../../kit';
import type { Describe } from '../encoding';

const CASCADE = code('__ziplistCascadeUpdate');
const entries = (count: number): string => plural(count, 'entry', 'entries');

function inEnglish(event: ZiplistEvent, isStale: boolean): ReactNode {
  const next = isStale ? 'but in the ziplist the next entry’s prevlen is now wrong' : 'and so is the ziplist';
  switch (event.what) {
    case 'insert':
      return rich`${keyName(event.text)} goes in, as a ziplist entry of ${plural(event.size, 'byte')}. The listpack is done, ${next} (${code('__ziplistInsert')}).`;
    case 'delete':
      return rich`${entries(event.count)} cut out. The listpack is done, ${next} (${code('__ziplistDelete')}).`;
    case 'overwrite':
      return rich`${keyName(event.text)} is the size of what it replaces, so it is written in place (${code('ziplistReplace')}).`;
    case 'mend': {
      const change = `The prevlen of entry ${formatNumber(event.index + 1)} goes from ${formatNumber(event.was)} to ${formatNumber(event.prevlen)}`;
      if (event.growth === 0)
        return rich`${change}, which fits in the ${event.width === 1 ? 'byte' : 'five bytes'} that it has. The entry keeps its size, so the update ${bold('stops here')} (${CASCADE}).`;
      const why =
        event.growth > 0
          ? 'which needs five bytes, not one. The entry grows'
          : 'which needs only one byte. The entry shrinks';
      return rich`${change}, ${why} to ${bold(plural(event.size, 'byte'))}${isStale ? ', so now the next prevlen is wrong' : ', and no entry follows it'} (${CASCADE}).`;
    }
    case 'total':
      if (event.mended === 0) return 'Neither structure had to rewrite any other entry.';
      return rich`The ziplist rewrote the prevlen of ${bold(entries(event.mended))}, of which ${event.grown === 0 ? 'none' : formatNumber(event.grown)} grew. The listpack moved its later entries along and ${bold('rewrote none')}: no entry there knows another’s size.`;
  }
}

function inChinese(event: ZiplistEvent, isStale: boolean): ReactNode {
  const next = isStale
    ? 'listpack 到此结束，ziplist 里下一个 entry 的 prevlen 却不对了'
    : '两边都不用再改别的';
  switch (event.what) {
    case 'insert':
      return rich`插入 ${keyName(event.text)}，它在 ziplist 里占 ${formatNumber(event.size)} 字节。${next}（${code('__ziplistInsert')}）。`;
    case 'delete':
      return rich`删掉 ${formatNumber(event.count)} 个 entry。${next}（${code('__ziplistDelete')}）。`;
    case 'overwrite':
      return rich`${keyName(event.text)} 和旧值一样长，直接原地覆盖（${code('ziplistReplace')}）。`;
    case 'mend': {
      const change = `第 ${formatNumber(event.index + 1)} 个 entry 的 prevlen 从 ${formatNumber(event.was)} 改成 ${formatNumber(event.prevlen)}`;
      if (event.growth === 0)
        return rich`${change}，原有的 ${event.width} 字节就放得下。entry 长度没变，更新${bold('到此为止')}（${CASCADE}）。`;
      const why =
        event.growth > 0 ? '1 字节放不下，得用 5 字节。它自己因此涨到' : '1 字节就够了。它自己因此缩到';
      return rich`${change}，${why} ${bold(`${formatNumber(event.size)} 字节`)}，${isStale ? '于是下一个 prevlen 又不对了' : '好在后面没有 entry 了'}（${CASCADE}）。`;
    }
    case 'total':
      if (event.mended === 0) return '两种结构都不需要改写其他 entry。';
      return rich`ziplist 改写了 ${bold(`${formatNumber(event.mended)} 个`)} entry 的 prevlen，其中 ${formatNumber(event.grown)} 个变长了。listpack 只是把后面的内容整体挪了挪，${bold('一个也没改写')}：它的 entry 不记别人的长度。`;
  }
}

function describeWith(tell: typeof inEnglish, atRest: (key: ReactNode) => ReactNode): Describe<'ziplist'> {
  return ({ ziplist }, event, key) => {
    const isStale = ziplist.entries.some(({ fate }) => fate === 'stale');
    return event?.kind === 'ziplist' ? tell(event, isStale) : atRest(key);
  };
}

export const describe: Localized<Describe<'ziplist'>> = {
  en: describeWith(
    inEnglish,
    (key) =>
      rich`${key} is held in the ${bold('listpack')}. Above it is the ${bold('ziplist')} that Redis 6.2 would have, where each entry begins with the size of the one before. Every edit is made to both.`,
  ),
  zh: describeWith(
    inChinese,
    (key) =>
      rich`${key} 实际存在 ${bold('listpack')} 里。上面是 Redis 6.2 会用的 ${bold('ziplist')}，每个 entry 开头记着前一个的长度。每次改动都会同时做在两边。`,
  ),
};
