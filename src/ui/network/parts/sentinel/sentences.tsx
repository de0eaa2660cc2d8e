import type { ReactNode } from 'react';
import type { SentinelEvent } from '../../../../engine/sentinel/events';
import { code, rich } from '../../../views/kit/rich';
import type { Sentences } from '../../part';

/** A change of role is published, but is no milestone. */
type Announced = Exclude<SentinelEvent, `${string}role-change`>;

/** Puts the event's name first, as it stands in a Sentinel's log. The compiler rejects a missing sentence. */
export function underTheirNames(sentences: Record<Announced, Sentences[string]>): Sentences {
  return Object.fromEntries(
    Object.entries(sentences).map(([event, say]) => [
      event,
      (details, node): ReactNode => rich`${code(event)} ${say(details, node)}`,
    ]),
  );
}
