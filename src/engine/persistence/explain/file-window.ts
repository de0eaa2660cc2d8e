import { bytesFromArray } from '../../base/bytes';
import { MAGIC, OPCODE } from '../rdb/format';
import { dissectRdb } from './rdb-records';
import { type Dissect, type FileRecord, recordOf } from './record';
import { dissectCommand, dissectManifestLine } from './text-records';

export const RECORDS_PER_WINDOW = 30;

export interface FileWindow {
  /** The number of the first record here, and how many the file has. A broken tail counts as one. */
  first: number;
  total: number;
  records: (FileRecord & { isText: boolean })[];
}

/** Where each whole record of a file begins. Records have no markers, so they are found by reading from the start. */
class RecordIndex {
  /** One more than there are records: the last is where they end. */
  readonly starts = [0];
  /** Where an RDB ends. An old AOF's commands may follow it. */
  private rdbEnd = Infinity;

  constructor(private readonly isManifest: boolean) {}

  dissectorAt(bytes: Uint8Array, start: number): Dissect {
    if (this.isManifest) return dissectManifestLine;
    const isRdb = start < this.rdbEnd && bytesFromArray(bytes.subarray(0, MAGIC.length)) === MAGIC;
    return isRdb ? dissectRdb : dissectCommand;
  }

  /** Reads only what has been appended since the last time. */
  catchUp(bytes: Uint8Array): void {
    let start = this.starts.at(-1)!;
    let dissect = this.dissectorAt(bytes, start);
    while (start < bytes.length) {
      const end = dissect(bytes, start, () => undefined);
      if (end === null) return;
      if (dissect === dissectRdb && bytes[start] === OPCODE.end) {
        this.rdbEnd = end;
        dissect = dissectCommand;
      }
      this.starts.push((start = end));
    }
  }
}

/** A simulated file keeps its memory for as long as it is only appended to. */
const indexes = new WeakMap<ArrayBufferLike, RecordIndex>();

/** Explains the records of a dump, an AOF or a manifest from number `first` on. Beyond the end it gives the last. */
export function windowOn(path: string, bytes: Uint8Array, first: number): FileWindow {
  const index = indexes.get(bytes.buffer) ?? new RecordIndex(path.endsWith('.manifest'));
  indexes.set(bytes.buffer, index);
  index.catchUp(bytes);
  const { starts } = index;
  const total = starts.length - (starts.at(-1) === bytes.length ? 1 : 0);
  const from = Math.max(0, Math.min(first, total - RECORDS_PER_WINDOW));

  const records = starts.slice(from, Math.min(total, from + RECORDS_PER_WINDOW)).map((start, offset) => {
    const end = starts.at(from + offset + 1);
    const dissect = index.dissectorAt(bytes, start);
    const record = recordOf(bytes, start, end ?? bytes.length, end === undefined ? null : dissect);
    return { ...record, isText: dissect !== dissectRdb };
  });
  return { first: from, total, records };
}
