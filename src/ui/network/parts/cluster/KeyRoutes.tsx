import type { ReactNode } from 'react';
import type { Bytes } from '../../../../engine/base/bytes';
import { crc16, hashedPart, keySlot, SLOT_COUNT } from '../../../../engine/base/key-slot';
import type { ClusterPicture } from '../../../../engine/cluster/picture';
import { useMessages } from '../../../i18n';
import { keyLabel } from '../../../views/kit/labels';
import { MESSAGES } from './messages';
import { ownerOf } from './segments';
import styles from './Slots.module.css';

const MOST_ROUTES = 4;
const PART_COLUMNS = 16;

interface KeyRoutesProps {
  view: ClusterPicture;
  keys: Bytes[];
  nameOf(address: string): string;
}

/** Key → CRC16 → slot → node, with the part of the key that is hashed marked. */
export function KeyRoutes({ view, keys, nameOf }: KeyRoutesProps): ReactNode {
  const text = useMessages(MESSAGES);
  const label = (part: Bytes): string => (part === '' ? '' : keyLabel(part, PART_COLUMNS));
  const notes = [
    keys.length === 0 && text.noKey,
    keys.length > MOST_ROUTES && text.moreKeys(keys.length - MOST_ROUTES),
    new Set(keys.map(keySlot)).size > 1 && text.crossSlot,
  ].filter(Boolean);
  return (
    <ul className={styles.routes}>
      {keys.slice(0, MOST_ROUTES).map((key, index) => {
        const [start, end] = hashedPart(key);
        const owner = ownerOf(view, keySlot(key));
        return (
          <li key={index}>
            <code>
              {label(key.slice(0, start))}
              <mark>{label(key.slice(start, end))}</mark>
              {label(key.slice(end))}
            </code>
            <span>→ CRC16 {crc16(key, start, end)}</span>
            <span>
              % {SLOT_COUNT} = {text.slot} <strong>{keySlot(key)}</strong>
            </span>
            <span>
              → <strong>{owner === null ? text.nobody : nameOf(owner.address)}</strong>
            </span>
          </li>
        );
      })}
      {notes.length > 0 && <li className={styles.note}>{notes.join(' · ')}</li>}
    </ul>
  );
}
