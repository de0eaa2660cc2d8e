import type { CSSProperties, ReactNode } from 'react';
import type { ClusterPicture } from '../../../../engine/cluster/picture';
import { useMessages } from '../../../i18n';
import { MESSAGES } from './messages';
import { type Segment, segmentsOf } from './segments';
import styles from './Slots.module.css';

/** Up to this many, even a single slot gets room for a label. */
const MOST_WIDENED = 8;
const MEANINGS = { ok: 'rest', pfail: 'moving', fail: 'evicted' };

interface SlotMapProps {
  view: ClusterPicture;
  title: string;
  /** The slots of the keys that are being looked up. */
  marked: number[];
  nameOf(address: string): string;
}

export function SlotMap({ view, title, marked, nameOf }: SlotMapProps): ReactNode {
  const segments = segmentsOf(view);
  return (
    <ol
      className={styles.map}
      aria-label={title}
      style={{ '--ranges': segments.length } as CSSProperties}
      data-widened={segments.length <= MOST_WIDENED}
    >
      {segments.map((segment) => (
        <Range key={segment.first} segment={segment} view={view} marked={marked} nameOf={nameOf} />
      ))}
    </ol>
  );
}

function Range({
  segment,
  view,
  marked,
  nameOf,
}: Omit<SlotMapProps, 'title'> & { segment: Segment }): ReactNode {
  const text = useMessages(MESSAGES);
  const { first, last, owner } = segment;
  const size = last - first + 1;
  const moving = view.moves.map(({ slot }) => slot);
  const pins = [...new Set([...moving, ...marked])].filter((slot) => first <= slot && slot <= last);

  const range = first === last ? String(first) : `${first}–${last}`;
  const flag = owner === null || owner.health === 'ok' ? '' : ` ${owner.health.toUpperCase()}`;
  const name = owner === null ? text.nobody : nameOf(owner.address) + flag;
  const note =
    owner?.health === 'pfail' ? text.reports(owner.reports) : owner && text.epoch(owner.configEpoch);
  return (
    <li
      style={{ flexGrow: size }}
      title={[name, range, note].filter(Boolean).join(' · ')}
      data-meaning={owner === null ? 'expired' : MEANINGS[owner.health]}
      data-own={owner?.id === view.id}
    >
      <strong>{name}</strong>
      <span>
        {range}
        {note && <> · {note}</>}
      </span>
      {pins.map((slot) => (
        <i
          key={slot}
          aria-hidden
          className={styles.pin}
          style={{ left: `${(100 * (slot - first + 0.5)) / size}%` }}
          data-meaning={moving.includes(slot) ? 'moving' : 'examined'}
        />
      ))}
    </li>
  );
}
