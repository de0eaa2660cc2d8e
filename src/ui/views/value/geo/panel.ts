import type { GeoEvent, GeoPicture } from '../../../../engine/frames/readings';
import type { ValueEvent } from '../../../../engine/frames/value';
import { formatNumber } from '../../../i18n/format';
import { keyLabel } from '../../kit/labels';
import type { Label } from '../diagram/shapes';
import type { Words } from './words';

export type Row = Pick<Label, 'text' | 'strong' | 'meaning'>;

const NAME_COLUMNS = 16;

function halvingRows({ bits, position, score }: Extract<GeoEvent, { kind: 'halve' }>, words: Words): Row[] {
  // Each axis's bits stand above their places in the score.
  const axis = (parity: number): Row => ({
    text: [...bits].map((bit, index) => (index % 2 === parity ? bit : '·')).join(''),
    strong: true,
  });
  return [
    { text: words.longitudeBits(position.longitude) },
    axis(0),
    { text: words.latitudeBits(position.latitude) },
    axis(1),
    { text: words.interleaved },
    { text: score === null ? `${bits}…` : bits, strong: true, meaning: 'examined' },
    ...(score === null
      ? []
      : [{ text: words.score }, { text: String(score), strong: true, meaning: 'new' as const }]),
  ];
}

/** The text beside the map: the bits so far, the cells of a search, or the sorted set that it all is. */
export function panelRows(
  { cells, points }: GeoPicture,
  event: ValueEvent | null,
  most: number,
  words: Words,
): Row[] {
  if (event?.kind === 'halve') return halvingRows(event, words);
  if (cells.length > 0) {
    const rows = cells.map(({ name, min, max, state, tally }): Row => ({
      text: `${name} [${min}, ${max}) ${tally ? `${formatNumber(tally.kept)}/${formatNumber(tally.seen)}` : ''}`,
      strong: state !== 'waiting',
      meaning: state === 'current' ? 'examined' : undefined,
    }));
    return [{ text: words.cells }, ...rows];
  }
  const rows = [...points]
    .sort((a, b) => a.score - b.score)
    .map(({ member, score, state }): Row => ({
      text: `${String(score).padStart(16, '\u00a0')} ${keyLabel(member, NAME_COLUMNS)}`,
      strong: true,
      meaning: state === 'named' ? 'examined' : undefined,
    }));
  return [
    { text: words.byScore },
    ...(rows.length < most ? rows : [...rows.slice(0, most - 2), { text: '…' }]),
  ];
}
