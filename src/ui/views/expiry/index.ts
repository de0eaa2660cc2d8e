import { lazy } from 'react';
import { type ViewDefinition, WEIGHT } from '../definition';
import { command } from '../kit';
import { deadIn, text } from './text';

/** Later rounds repeat what the first few have shown. */
const ROUNDS_AT_LEISURE = 3;

export const expiryView: ViewDefinition<'expiry'> = {
  name: 'expiry',
  Component: lazy(() => import('./ExpiryView')),
  text,
  subjects: { dicts: ['expires'] },
  weight: ({ event }) => {
    if (event.kind === 'set' || event.kind === 'persist') return WEIGHT.purpose;
    return event.kind === 'round' && deadIn(event) === 0 ? WEIGHT.lookup : WEIGHT.expiry;
  },
  pace: ({ event }) => {
    if (event.kind !== 'round') return 1;
    return event.round > ROUNDS_AT_LEISURE && event.next === 'repeat' ? 0.6 : 1.6;
  },
  changesWithTime: true,
  isEmpty: (picture) => picture.deadlineCount === 0,
  example: [
    { kind: 'fill', prefix: 'ttl:', count: 11, valueBytes: 16, ttlMs: 8000, jitterMs: 40_000 },
    command('SET ttl:otp 4821 EX 5'),
  ],
};
