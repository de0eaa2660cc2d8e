import { formatDouble } from '../../base/floats';
import type { SummaryPicture, ValuePicture } from '../../frames/value';
import { HashValue } from '../../values/hash';
import { SetValue } from '../../values/set';
import { StringValue } from '../../values/string';
import type { Value } from '../../values/value';
import { ZsetValue } from '../../values/zset';
import { SkiplistZset } from '../../values/zset-skiplist';
import { pictureSkiplist } from './values/skiplist';

const ELEMENTS_SHOWN = 24;

/** `position` is the rank on which to centre a long skiplist. */
export function pictureValue(value: Value, position = 1): ValuePicture {
  if (!(value instanceof ZsetValue && value.store instanceof SkiplistZset)) return summarise(value);
  return pictureSkiplist(value.store.list, position);
}

function summarise(value: Value): SummaryPicture {
  const elements: SummaryPicture['elements'] = [];
  const show = (element: SummaryPicture['elements'][number]): boolean =>
    elements.push(element) < ELEMENTS_SHOWN;
  if (value instanceof StringValue) show({ name: value.text });
  else if (value instanceof HashValue) value.forEach((name, text) => show({ name, value: text }));
  else if (value instanceof SetValue) value.forEach((name) => show({ name }));
  else if (value instanceof ZsetValue)
    value.forEach((name, score) => show({ name, value: formatDouble(score) }));

  const { type, encoding, length, bytes } = value;
  return { kind: 'summary', type, encoding, length, bytes, elements };
}
