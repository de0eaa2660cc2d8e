import type { ReactNode } from 'react';
import type { Names } from '../../../../engine/frames/encodings';
import type { ValueEvent } from '../../../../engine/frames/value';
import { defineMessages, formatNumber, type Language, plural } from '../../../i18n';
import { code, keyName, list, rich } from '../../kit';
import type { AnyPacked } from './content';

type Part = ReactNode;

const messages = defineMessages({
  en: {
    more: (count: number) => ` and ${formatNumber(count)} more`,
    remove: (names: Part, isIntset: boolean, name: Part) =>
      rich`${isIntset ? 'A binary search' : 'A walk through the entries'} finds ${names}. A run of bytes can have no hole, so whatever follows will have to move up (${name}).`,
    added: (names: Part, count: number, isSorted: boolean) =>
      rich`${names} ${count === 1 ? 'goes' : 'go'} in ${isSorted ? 'at the place that keeps the order' : 'at the end'}`,
    updated: (names: Part, isScore: boolean) =>
      isScore
        ? rich`The entries of ${names} are deleted and inserted again with the new score`
        : rich`The value of ${names} is overwritten`,
    removed: (names: Part, count: number) => rich`${names} ${count === 1 ? 'is' : 'are'} cut out`,
    edit: (changes: Part, shifted: number, size: number, name: Part) =>
      rich`${changes}, and ${shifted > 0 ? `${plural(shifted, 'byte')} of other elements had to move` : 'no other element had to move'}. The whole value is one block, now of ${plural(size, 'byte')} (${name}).`,
    separator: '. ',
  },
  zh: {
    more: (count) => ` 等另外 ${formatNumber(count)} 个`,
    remove: (names, isIntset, name) =>
      rich`${isIntset ? '二分查找' : '逐项遍历'}找到了 ${names}。连续的内存里不能留空洞，所以后面的内容都得往前挪（${name}）。`,
    added: (names, _, isSorted) => rich`${names} ${isSorted ? '按顺序插入' : '追加到末尾'}`,
    updated: (names, isScore) =>
      isScore ? rich`${names} 先被删除，再按新分数插入` : rich`${names} 的值被改写`,
    removed: (names) => rich`${names} 被删掉`,
    edit: (changes, shifted, size, name) =>
      rich`${changes}，${shifted > 0 ? `其他元素为此挪动了 ${formatNumber(shifted)} 字节` : '其他元素不用挪动'}。整个值是一块连续内存，现在共 ${formatNumber(size)} 字节（${name}）。`,
    separator: '；',
  },
});

/** The Redis functions that add, update and remove an element of each type. */
const FUNCTIONS: Record<string, { added: string; updated: string; removed: string }> = {
  hash: { added: 'lpAppend', updated: 'lpReplace', removed: 'hashTypeDelete' },
  zset: { added: 'zzlInsert', updated: 'zsetAdd', removed: 'zzlDelete' },
  set: { added: 'intsetAdd', updated: 'intsetAdd', removed: 'intsetRemove' },
};

/** The sentence for a change to a listpack or an intset, or null if the event is not one. */
export function describeChange(picture: AnyPacked, event: ValueEvent | null, language: Language): Part {
  const text = messages[language];
  const functions = FUNCTIONS[picture.type];
  const named = ({ names, count }: Names): Part =>
    rich`${list(names.map(keyName), language)}${count > names.length && text.more(count - names.length)}`;

  if (event?.kind === 'remove') {
    return text.remove(named(event.removed), picture.kind === 'intset', code(functions.removed));
  }
  if (event?.kind !== 'edit') return null;
  const { added, updated, removed } = event;
  const changes = [
    updated.count > 0 && text.updated(named(updated), picture.type === 'zset'),
    added.count > 0 && text.added(named(added), added.count, picture.type !== 'hash'),
    removed.count > 0 && text.removed(named(removed), removed.count),
  ]
    .filter(Boolean)
    .reduce((all, change) => rich`${all}${text.separator}${change}`);
  const name = functions[added.count > 0 ? 'added' : updated.count > 0 ? 'updated' : 'removed'];
  return text.edit(changes, event.shiftedBytes, picture.byteLength, code(name));
}
