import type { Bytes } from '../../base/bytes';

/** Why files are not opened. */
export type Cause =
  | 'not-redis'
  | 'empty'
  | 'packed'
  | 'utf-16'
  | 'line-endings'
  | 'several'
  | 'missing-part'
  | 'bad-manifest'
  | 'file-too-large'
  | 'data-too-large'
  | 'newer-version'
  | 'cut-off'
  | 'unfinished-tail'
  | 'checksum'
  | 'unknown-command'
  | 'damaged';

export interface Fault {
  cause: Cause;
  file: string;
  offset?: number;
  /** What the cause's message needs: a name, a number, or the reader's own words. */
  detail?: string;
}

export class ImportFault extends Error {
  constructor(readonly fault: Fault) {
    super(`${fault.file}: ${fault.cause}`);
  }
}

export type OmissionKind =
  'module-value' | 'module-data' | 'module-command' | 'field-ttl' | 'active-time' | 'failed-command';

/** Something in a file that Redis 7.0 cannot hold. */
export interface Omission {
  kind: OmissionKind;
  /** The module's type or the command, where the kind has one. */
  name: Bytes;
  count: number;
  /** The first few that it concerns. */
  keys: Bytes[];
  hasMoreKeys: boolean;
}

const KEYS_NAMED = 5;
/** A damaged file could otherwise make a list without end. Further names are counted together. */
const MOST_NAMES = 30;
const LONGEST_NAME = 120;

export class Omissions {
  private readonly byName = new Map<string, Omission>();

  get all(): Omission[] {
    return [...this.byName.values()];
  }

  add(kind: OmissionKind, name: Bytes, key?: Bytes, count = 1): void {
    const omission = this.entryFor(kind, name.slice(0, LONGEST_NAME));
    omission.count += count;
    const shown = key?.slice(0, LONGEST_NAME);
    if (shown === undefined || omission.keys.includes(shown)) return;
    if (omission.keys.length < KEYS_NAMED) omission.keys.push(shown);
    else omission.hasMoreKeys = true;
  }

  private entryFor(kind: OmissionKind, name: Bytes): Omission {
    const { byName } = this;
    const hasRoom = name === '' || byName.size < MOST_NAMES || byName.has(kind + name);
    const entry = { kind, name: hasRoom ? name : '...', count: 0, keys: [], hasMoreKeys: false };
    if (!byName.has(kind + entry.name)) byName.set(kind + entry.name, entry);
    return byName.get(kind + entry.name)!;
  }
}
