import { lazy } from 'react';
import type { DictEvent } from '../../../engine/frames/dict';
import { type ViewDefinition, WEIGHT } from '../definition';
import { command } from '../kit';
import { dictText } from './text';

const WEIGHTS: Record<DictEvent['kind'], number> = {
  find: WEIGHT.lookup,
  allocate: WEIGHT.write,
  add: WEIGHT.write,
  delete: WEIGHT.write,
  move: WEIGHT.rehashStep,
  skip: WEIGHT.rehashStep,
  resize: WEIGHT.reshape,
  finish: WEIGHT.reshape,
};

/** The encodings that keep a dict. */
export const DICT_ENCODINGS = ['hashtable', 'skiplist'];

/** Eight keys that fill a table of eight buckets. The tick lets cron finish its growth from four. */
export const FULL_TABLE = [
  command('MSETNX ana 1 bo 2 cy 3 dee 4 eli 5 fay 6 gus 7 hal 8'),
  { kind: 'tick' } as const,
];

export const dictView: ViewDefinition<'dict'> = {
  name: 'dict',
  Component: lazy(() => import('./DictView')),
  text: dictText,
  subjects: { dicts: ['keyspace', 'expires'], keys: { encodings: DICT_ENCODINGS } },
  // The expires dict mostly repeats what the keyspace does, so it loses a tie.
  weight: ({ event, subject }) => WEIGHTS[event.kind] - (subject.kind === 'expires' ? 0.5 : 0),
  pace: ({ event }) => (event.kind === 'resize' || event.kind === 'finish' ? 1.5 : 1),
  isEmpty: (picture) => picture.tables.length === 0,
  example: [...FULL_TABLE, command('SET ivy 9 NX')],
};
