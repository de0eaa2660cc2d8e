import type { Bytes } from '../base/bytes';
import type { ReadingNote } from '../frames/readings';
import type { Call } from '../server/call';

/** Tells the probe, if there is one, what the command makes of a key's string or sorted set. */
export function showReading(call: Call, key: Bytes, note: ReadingNote): void {
  call.server.runtime.probe?.interpreted(call.db.id, key, note);
}
