import { type Bytes, bytesToArray } from '../base/bytes';

/** Work that stops whenever it needs more bytes, and is stepped on when some have come. */
export type Reading<Result> = Generator<void, Result, void>;

/** An attempt to synchronize has come to nothing. The message is Redis's log line. */
export class SyncFailure extends Error {}

const LONGEST_LINE = 1024;

/** What a master has sent before the command stream begins. */
export class Inbox {
  private buffer: Bytes = '';

  add(chunk: Bytes): void {
    this.buffer += chunk;
  }

  /** Skips the bare newlines by which a busy master shows that it is alive. */
  *line(): Reading<Bytes> {
    for (;;) {
      const end = this.buffer.indexOf('\n');
      if (end < 0 && this.buffer.length <= LONGEST_LINE) {
        yield;
        continue;
      }
      const line = this.take(end < 0 ? LONGEST_LINE : end + 1).replace(/\r?\n$/, '');
      if (line !== '') return line;
    }
  }

  /** `onProgress` hears how many bytes have come. */
  *bulk(length: number, onProgress: (count: number) => void): Reading<Uint8Array> {
    while (this.buffer.length < length) {
      onProgress(this.buffer.length);
      yield;
    }
    return bytesToArray(this.take(length));
  }

  /** The master sends nothing after the mark until it is answered, so only the very end is compared. */
  *bulkUpTo(mark: Bytes, onProgress: (count: number) => void): Reading<Uint8Array> {
    let bulk = '';
    for (let tail = ''; ; yield) {
      const chunk = this.take();
      bulk += chunk;
      tail = (tail + chunk.slice(-mark.length)).slice(-mark.length);
      if (tail === mark) return bytesToArray(bulk.slice(0, -mark.length));
      onProgress(bulk.length);
    }
  }

  take(count = this.buffer.length): Bytes {
    const taken = this.buffer.slice(0, count);
    this.buffer = this.buffer.slice(count);
    return taken;
  }
}
