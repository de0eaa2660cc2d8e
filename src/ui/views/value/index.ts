import type { Frame } from '../../../engine/frames/frame';
import { type ViewDefinition, WEIGHT } from '../definition';
import { command } from '../kit';
import { ValueView } from './encodings';
import { text } from './text';

const HOP_PACE = 0.8;
const LONG_SEARCH_PACE = 0.5;
const LONG_LIST = 100;

function weight({ event }: Frame<'value'>): number {
  if (event.kind === 'convert' || event.kind === 'promote') return WEIGHT.reshape;
  if (event.kind === 'look') return WEIGHT.lookup;
  // A plain SET belongs to the keyspace's dict, unless the stage is here already.
  if (event.kind === 'create' || (event.kind === 'rewrite' && event.how !== 'edited')) return WEIGHT.write;
  return WEIGHT.purpose;
}

function pace({ event, picture }: Frame<'value'>): number {
  if (event.kind === 'search' && picture.kind === 'skiplist') {
    return picture.length > LONG_LIST ? LONG_SEARCH_PACE : HOP_PACE;
  }
  if (event.kind === 'quicklist' && event.what === 'push' && !event.isNewNode) return HOP_PACE;
  if (event.kind === 'sweep' || (event.kind === 'halve' && event.score === null)) return HOP_PACE;
  return event.kind === 'convert' || event.kind === 'promote' ? 2.5 : 1.4;
}

export const valueView: ViewDefinition<'value'> = {
  name: 'value',
  Component: ValueView,
  text,
  subjects: { dicts: [], keys: {} },
  weight,
  pace,
  isEmpty: () => false,
  example: [
    command('CONFIG SET zset-max-listpack-entries 8'),
    command(
      'ZADD example:board 10 ana 20 bo 30 cy 40 dee 50 eli 60 fay 70 gus 80 hal 90 ivy 100 jo 110 kit 120 lu',
    ),
    command('ZRANK example:board ivy'),
  ],
};
