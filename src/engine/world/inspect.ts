import type { Bytes } from '../base/bytes';
import type { PictureOf, ViewName } from '../frames/frame';
import type { Subject } from '../frames/subject';
import type { Keyspace } from '../keyspace/keyspace';
import type { Server } from '../server/server';
import type { Dict } from '../structures/dict';
import { dictOf } from '../values/dict-of';
import type { Value } from '../values/value';
import { pictureClients } from './probe/clients';
import { clipped } from './probe/clip';
import { focusOf, pictureDict } from './probe/dict-picture';
import { pictureEviction } from './probe/eviction-picture';
import { pictureExpiry } from './probe/expiry-picture';
import type { Recorder } from './probe/recorder';
import { lensOn } from './probe/value-picture';
import type { KeySummary, Query } from './query';

/** A search for keys stops after this many, so that completion stays quick among a million. */
const KEYS_SEARCHED = 200_000;

export interface KeyFilter {
  prefix?: Bytes;
  encodings?: readonly string[];
  limit: number;
}

/** Pictures of the present. Looking takes no rehash step, touches no key, expires none and takes no time. */
export class Inspector {
  private readonly keyspace: Keyspace;

  constructor(
    private readonly server: Server,
    private readonly recorder: Recorder,
  ) {
    this.keyspace = server.keyspace;
  }

  picture<View extends ViewName>(query: Query<View>): PictureOf<View> | null {
    return this.unseen(() => clipped(this.draw(query)) as PictureOf<View> | null);
  }

  keys(db: number, { prefix = '', encodings, limit }: KeyFilter): KeySummary[] {
    const found: KeySummary[] = [];
    let searched = 0;
    this.unseen(() =>
      this.keyspace.databases[db]?.keys.forEach(({ key, value }) => {
        if (key.startsWith(prefix) && encodings?.includes(value.encoding) !== false) {
          found.push({ key, type: value.type, encoding: value.encoding });
        }
        return found.length < limit && ++searched < KEYS_SEARCHED;
      }),
    );
    return found.sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  private draw({ view, subject, position }: Query): PictureOf<ViewName> | null {
    const { server, keyspace, recorder } = this;
    const db = keyspace.databases[subject.db];
    if (db === undefined) return null;
    if (view === 'clients') return pictureClients(server, db.id);
    if (view === 'expiry') return pictureExpiry(keyspace, server.cron, db);
    if (view === 'eviction') return pictureEviction(keyspace, recorder.accessLog, null, keyspace.now);
    if (view === 'value') {
      const value = this.valueOf(subject);
      if (value === null) return null;
      return (
        recorder.readings.picture(value, position) ?? lensOn(value, keyspace.settings).picture(position ?? 1)
      );
    }
    const dict = this.dictOf(subject);
    if (dict === null) return null;
    if (view === 'scan') return recorder.scanOf(dict).picture(dict, position);
    return pictureDict(dict, position === undefined ? focusOf(dict, null) : [position]);
  }

  private valueOf(subject: Subject): Value | null {
    if (subject.kind !== 'value') return null;
    return this.keyspace.databases[subject.db].keys.peek(subject.key)?.value ?? null;
  }

  private dictOf(subject: Subject): Dict<unknown> | null {
    const db = this.keyspace.databases[subject.db];
    if (subject.kind !== 'value') return subject.kind === 'keyspace' ? db.keys : db.expires;
    const value = this.valueOf(subject);
    return value === null ? null : dictOf(value);
  }

  /** Walking a structure counts as work, which would move the clock. */
  unseen<Result>(look: () => Result): Result {
    const { keyspace } = this;
    const { work } = keyspace.runtime;
    const { nanos } = work;
    const { now } = keyspace;
    keyspace.readClock();
    try {
      return look();
    } finally {
      work.nanos = nanos;
      keyspace.now = now;
    }
  }
}
