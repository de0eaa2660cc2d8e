import type { Deadline, ExpiryPicture } from '../../frames/expiry';
import type { Database } from '../../keyspace/database';
import type { Keyspace } from '../../keyspace/keyspace';
import type { Cron } from '../../server/cron';
import { sizeFor } from '../../structures/dict-sizing';

const DEADLINES_SHOWN = 512;

export function pictureExpiry(keyspace: Keyspace, cron: Cron, db: Database): ExpiryPicture {
  return {
    now: keyspace.now,
    keyCount: db.keys.size,
    deadlineCount: db.expires.size,
    deadlines: sampleDeadlines(db),
    bucketCount: db.expires.table.size,
    cursor: db.expiresCursor & Math.max(db.expires.table.mask, 0),
    expiredTotal: keyspace.stats.expiredKeys,
    expiresActively: cron.expiresActively && !cron.isPaused && !keyspace.followsMaster,
  };
}

/** All of a few deadlines. Of many, those in every nth bucket: the same keys from one picture to the next. */
export function sampleDeadlines({ expires }: Database): Deadline[] {
  const stride = Math.max(1, sizeFor(expires.size) / DEADLINES_SHOWN);
  const deadlines: Deadline[] = [];
  if (expires.size === 0) return deadlines;
  for (const { buckets } of expires.tables) {
    for (let index = 0; index < buckets.length; index += stride) {
      for (let entry = buckets[index]; entry !== null; entry = entry.next) {
        deadlines.push({ key: entry.key, at: Number(entry.value) });
      }
    }
  }
  return deadlines;
}
