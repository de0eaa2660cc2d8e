import { reverseBits } from '../../../engine/base/reversed-bits';
import type { ScanEvent, ScanPicture } from '../../../engine/frames/scan';
import type { Subject } from '../../../engine/frames/subject';
import type { Action } from '../../../engine/world/action';
import type { BitRow } from '../dict/BitRows';
import { binary, bitCount } from '../dict/bits';
import type { ScanLabels } from './labels';
import { sizesOf } from './order';

const COMMANDS: Record<string, string> = { hash: 'HSCAN', set: 'SSCAN', zset: 'ZSCAN' };

/** The cursor in binary and, for a step, the sum that gave the next one, with the bits that the carry changed. */
export function cursorRows(picture: ScanPicture, event: ScanEvent | null, labels: ScanLabels): BitRow[] {
  const { smallest } = sizesOf(picture.dict);
  const width = bitCount(smallest);
  const row = (name: string, cursor: number, changed: number): BitRow => {
    const bits = binary(cursor, width);
    const beyondMask = cursor >= smallest ? (cursor >>> width).toString(2) : '';
    return { name, bits: [beyondMask, bits.slice(0, changed), bits.slice(changed)], result: `= ${cursor}` };
  };
  const mirrored = (cursor: number): BitRow => row(labels.reversed, reverseBits(cursor, smallest), 0);
  if (event?.kind !== 'visit') return [row(labels.cursor, picture.cursor, 0), mirrored(picture.cursor)];

  const changed = binary(event.cursor ^ event.next, width).lastIndexOf('1') + 1;
  return [
    row(labels.cursor, event.cursor, changed),
    { name: labels.carry, bits: ['+', '1', '\u00a0'.repeat(width - 1)] },
    row(labels.next, event.next, changed),
    mirrored(event.next),
  ];
}

/** What a client would send next: the cursor that it was given, with the same options as before. */
export function nextCall({ cursor, call, valueType }: ScanPicture, subject: Subject): Action {
  const argv = subject.kind === 'value' ? [COMMANDS[valueType ?? ''], subject.key] : ['SCAN'];
  argv.push(String(cursor));
  if (typeof call?.pattern === 'string') argv.push('MATCH', call.pattern);
  argv.push('COUNT', String(call?.count ?? 1));
  if (typeof call?.type === 'string') argv.push('TYPE', call.type);
  return { kind: 'command', argv };
}
