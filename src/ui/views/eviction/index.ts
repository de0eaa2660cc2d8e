import { lazy } from 'react';
import { type ViewDefinition, WEIGHT } from '../definition';
import { command } from '../kit';
import { text } from './text';

export const evictionView: ViewDefinition<'eviction'> = {
  name: 'eviction',
  Component: lazy(() => import('./EvictionView')),
  text,
  subjects: { dicts: ['keyspace'] },
  // Every command finds Redis stuck, even a read, so that must not drown what the command is about.
  weight: ({ event }) => (event.kind === 'stuck' ? WEIGHT.rehashStep : WEIGHT.eviction),
  pace: ({ event }) => (event.kind === 'tally' ? 3 : event.kind === 'evict' ? 1.8 : 1),
  changesWithTime: true,
  isEmpty: (picture) => picture.keyCount === 0 && picture.maxBytes === 0,
  // The limit is safe to set, because the example is offered only while there is no key to lose.
  example: [
    command('CONFIG SET maxmemory-policy allkeys-lru maxmemory 1200kb'),
    { kind: 'fill', prefix: 'img:', count: 18, valueBytes: 16_000, gapMs: 3000 },
    command('SET one more'),
  ],
};
