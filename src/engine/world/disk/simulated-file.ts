/** Linux writes a page back once it has been dirty for 30 seconds, and looks for such pages every five. */
const DIRTY_EXPIRE_MICROS = 30_000_000;
const WRITEBACK_PERIOD_MICROS = 5_000_000;

/** An fsync that another thread has asked for. It covers the bytes that were written by then. */
interface PendingSync {
  readonly length: number;
  readonly doneAtMicros: number;
}

/** A file of which the first `synced` bytes are on the disk, and the rest only in the kernel's page cache. */
export class SimulatedFile {
  length = 0;
  synced = 0;
  /** How many fsyncs have been asked for. */
  fsyncs = 0;
  private buffer = new Uint8Array(0);
  private pending: PendingSync[] = [];
  private writebackAtMicros = Infinity;
  /** Where each write ends that is not yet on the disk. */
  private unsyncedEnds: number[] = [];

  /** Not a copy, but later writes never change it. */
  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  /** When the last fsync under way ends, or 0. */
  get busyUntilMicros(): number {
    return this.pending.at(-1)?.doneAtMicros ?? 0;
  }

  /** What a new fsync would have to write. */
  get dirtyBytes(): number {
    return this.length - Math.max(this.synced, this.pending.at(-1)?.length ?? 0);
  }

  append(bytes: Uint8Array, nowMicros: number): void {
    if (bytes.length === 0) return;
    const end = this.length + bytes.length;
    if (end > this.buffer.length) {
      const grown = new Uint8Array(Math.max(end, 2 * this.buffer.length));
      grown.set(this.bytes);
      this.buffer = grown;
    }
    this.buffer.set(bytes, this.length);
    this.length = end;
    this.unsyncedEnds.push(end);
    if (this.writebackAtMicros === Infinity) this.scheduleWriteback(nowMicros);
  }

  truncate(length: number): void {
    this.length = Math.min(this.length, length);
    this.buffer = this.buffer.slice(0, this.length);
    this.synced = Math.min(this.synced, this.length);
    this.pending = this.pending.map((sync) => ({ ...sync, length: Math.min(sync.length, this.length) }));
    this.unsyncedEnds = this.unsyncedEnds.filter((end) => end <= this.length);
  }

  /** From `doneAtMicros` on, all that is written by now is on the disk. */
  syncBy(doneAtMicros: number): void {
    this.fsyncs++;
    this.pending.push({ length: this.length, doneAtMicros });
    this.writebackAtMicros = Infinity;
  }

  /** Applies what the disk has done by now. So the file needs no timers, and outlives any process. */
  catchUp(nowMicros: number): void {
    while (this.pending.length > 0 && this.pending[0].doneAtMicros <= nowMicros) {
      this.markSynced(this.pending.shift()!.length);
    }
    if (this.writebackAtMicros > nowMicros) return;
    this.writebackAtMicros = Infinity;
    this.markSynced(this.length);
  }

  /** `tear` is the share of the oldest unsynced write that had happened to reach the disk. */
  losePower(tear: number): void {
    const tornLength = (this.unsyncedEnds[0] ?? this.synced) - this.synced;
    this.truncate(this.synced + Math.floor(tornLength * tear));
    this.markSynced(this.length);
    this.pending = [];
    this.writebackAtMicros = Infinity;
  }

  private markSynced(length: number): void {
    this.synced = Math.max(this.synced, length);
    this.unsyncedEnds = this.unsyncedEnds.filter((end) => end > this.synced);
  }

  private scheduleWriteback(nowMicros: number): void {
    const periods = Math.ceil((nowMicros + DIRTY_EXPIRE_MICROS) / WRITEBACK_PERIOD_MICROS);
    this.writebackAtMicros = periods * WRITEBACK_PERIOD_MICROS;
  }
}
