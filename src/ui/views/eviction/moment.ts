import type { Candidate, EvictionEvent, EvictionPicture } from '../../../engine/frames/eviction';
import type { Language } from '../../i18n';
import { keyLabel } from '../kit/labels';
import { labels } from './labels';
import { formatMeasure, hasPool, rankedOf } from './policy';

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

export function measureText({ measure, order }: Candidate, { language }: Moment): string {
  return formatMeasure(measure, order, language);
}

/** Both what is true of a key and what Redis believes. `wasSampled` adds what its entry recorded. */
export function keyTip(candidate: Candidate, moment: Moment, wasSampled = false): string {
  const { picture, language } = moment;
  const text = labels[language];
  const { order } = picture;
  const ranked = rankedOf(picture, candidate);
  const lines = [`${keyLabel(candidate.key, 80)} (db ${candidate.db})`];
  if (ranked) {
    lines.push(
      text.rank(ranked.rank + 1, picture.candidateCount),
      `${text.exact[order]} ${formatMeasure(ranked.exact, order, language)}`,
    );
    if (order !== 'TTL') lines.push(`${text.measure[order]} ${measureText(ranked, moment)}`);
  }
  if (wasSampled && hasPool(picture)) lines.push(`${text.whenSampled} ${measureText(candidate, moment)}`);
  return lines.join('\n');
}
