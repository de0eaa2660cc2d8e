import type { Candidate, EvictionEvent, EvictionPicture } from '../../../engine/frames/eviction';
import type { Language } from '../../i18n';
import { keyLabel } from '../kit/labels';
import { labels } from './labels';
import { formatMeasure, hasPool, orderOf, rankedOf } from './policy';

export interface Moment {
  picture: EvictionPicture;
  event: EvictionEvent | null;
  language: Language;
}

export function sampleOf({ event }: Moment): Candidate[] {
  return event !== null && 'sample' in event ? event.sample : [];
}

export function victimOf({ event }: Moment): Candidate | null {
  return event !== null && 'victim' in event ? event.victim : null;
}

export function measureText(value: number, { picture, language }: Moment): string {
  return formatMeasure(value, orderOf(picture), language);
}

/** Both what is true of a key and what Redis believes. `wasSampled` adds what its entry recorded. */
export function keyTip(candidate: Candidate, moment: Moment, wasSampled = false): string {
  const { picture, language } = moment;
  const text = labels[language];
  const order = orderOf(picture);
  const ranked = rankedOf(picture, candidate);
  const lines = [`${keyLabel(candidate.key, 80)} (db ${candidate.db})`];
  if (ranked) {
    lines.push(
      text.rank(ranked.rank + 1, picture.candidateCount),
      `${text.exact[order]} ${measureText(ranked.exact, moment)}`,
    );
    if (order !== 'TTL') lines.push(`${text.measure[order]} ${measureText(ranked.measure, moment)}`);
  }
  if (wasSampled && hasPool(picture))
    lines.push(`${text.whenSampled} ${measureText(candidate.measure, moment)}`);
  return lines.join('\n');
}
