import { lazy } from 'react';
import { type ViewDefinition, WEIGHT } from '../definition';
import { DICT_ENCODINGS, FULL_TABLE } from '../dict';
import { command } from '../kit';
import { scanText } from './text';

export const scanView: ViewDefinition<'scan'> = {
  name: 'scan',
  Component: lazy(() => import('./ScanView')),
  text: scanText,
  subjects: { dicts: ['keyspace'], keys: { encodings: DICT_ENCODINGS } },
  // A resize weighs what it does in the Hash table view, so the stage stays on whichever of the two is showing.
  weight: ({ event }) => (event.kind === 'resize' ? WEIGHT.reshape : WEIGHT.purpose),
  pace: ({ event }) => (event.kind === 'resize' ? 1.5 : 1),
  isEmpty: (picture) => picture.dict.tables.length === 0,
  example: [...FULL_TABLE, command('SCAN 0 COUNT 2')],
};
