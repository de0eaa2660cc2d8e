import { type Disk, DiskError } from '../../base/disk';
import type { WorkCounter } from '../../base/work';
import { SimulatedFile } from './simulated-file';

/** A model of an SSD under Linux. An fsync takes this long, plus the time to write what is dirty. */
export const USUAL_FSYNC_MICROS = 1000;
const BYTES_PER_MICRO = 500;
/** A `write` only copies into the page cache. */
const WRITE_NANOS = 2000;
const COPY_NANOS_PER_BYTE = 0.3;
/** The files live in the browser's memory. */
const CAPACITY_BYTES = 2 ** 30;

/** The time of whichever process is using the disk. */
export interface DiskClock {
  nowMicros(): number;
  /** A call that blocks adds its time here. */
  readonly work: WorkCounter;
  /** Runs `run` from the process's loop, unless the process has ended by then. */
  at(dueMicros: number, run: () => void): unknown;
}

export interface FileState {
  path: string;
  /** What a reader sees, and what survives the death of a process. */
  written: number;
  /** What survives a power cut. */
  synced: number;
  isSyncing: boolean;
}

/** A disk that tells written from synced. It does one fsync at a time, in the order asked. */
export class SimulatedDisk implements Disk {
  fsyncMicros = USUAL_FSYNC_MICROS;
  /** While set, no file can grow. */
  isFull = false;

  private readonly byPath = new Map<string, SimulatedFile>();
  private busyUntilMicros = 0;

  constructor(public clock: DiskClock) {}

  /** In the order of their paths. */
  files(): FileState[] {
    return [...this.byPath.keys()].sort().map((path) => {
      const { length, synced, busyUntilMicros } = this.open(path);
      return { path, written: length, synced, isSyncing: busyUntilMicros > 0 };
    });
  }

  /**
   * The page cache is gone. `tear`, from 0 up to 1, is the share of each file's oldest unsynced write that had
   * reached the disk all the same.
   */
  powerCut(tear = 0): void {
    for (const path of this.byPath.keys()) this.open(path).losePower(tear);
    this.busyUntilMicros = 0;
  }

  /** Puts a file there from outside, as if it had been there all along. */
  place(path: string, bytes: Uint8Array): void {
    const file = new SimulatedFile();
    file.append(bytes, 0);
    file.catchUp(Infinity);
    this.byPath.set(path, file);
  }

  size(path: string): number | null {
    return this.byPath.get(path)?.length ?? null;
  }

  fsyncsOf(path: string): number {
    return this.byPath.get(path)?.fsyncs ?? 0;
  }

  read(path: string): Uint8Array | null {
    return this.byPath.get(path)?.bytes ?? null;
  }

  write(path: string, bytes: Uint8Array): void {
    this.byPath.set(path, new SimulatedFile());
    this.append(path, bytes);
  }

  append(path: string, bytes: Uint8Array): void {
    if (!this.byPath.has(path)) this.byPath.set(path, new SimulatedFile());
    if (bytes.length > 0 && (this.isFull || this.usedBytes + bytes.length > CAPACITY_BYTES)) {
      throw new DiskError('No space left on device');
    }
    // A write waits for an fsync of the same file, which is why Redis puts off writing the AOF meanwhile.
    this.waitUntil(this.open(path).busyUntilMicros);
    this.open(path).append(bytes, this.clock.nowMicros());
    this.clock.work.nanos += WRITE_NANOS + Math.round(bytes.length * COPY_NANOS_PER_BYTE);
  }

  truncate(path: string, length: number): void {
    this.open(path).truncate(length);
  }

  sync(path: string): void {
    const file = this.open(path);
    const doneAtMicros = this.queueSync(file);
    this.waitUntil(doneAtMicros);
    // The caller goes on as if that time had passed, so every earlier fsync is done too.
    for (const each of this.byPath.values()) each.catchUp(doneAtMicros);
  }

  syncInBackground(path: string, done: (error: DiskError | null) => void): void {
    this.clock.at(this.queueSync(this.open(path)), () => done(null));
  }

  rename(from: string, to: string): void {
    const file = this.open(from);
    this.byPath.delete(from);
    this.byPath.set(to, file);
  }

  remove(path: string): void {
    this.byPath.delete(path);
  }

  private get usedBytes(): number {
    let bytes = 0;
    for (const { length } of this.byPath.values()) bytes += length;
    return bytes;
  }

  private open(path: string): SimulatedFile {
    const file = this.byPath.get(path);
    if (file === undefined) throw new DiskError('No such file or directory');
    file.catchUp(this.clock.nowMicros());
    return file;
  }

  /** Returns when the fsync will end. */
  private queueSync(file: SimulatedFile): number {
    const startMicros = Math.max(this.clock.nowMicros(), this.busyUntilMicros);
    this.busyUntilMicros = startMicros + this.fsyncMicros + Math.ceil(file.dirtyBytes / BYTES_PER_MICRO);
    file.syncBy(this.busyUntilMicros);
    return this.busyUntilMicros;
  }

  private waitUntil(micros: number): void {
    this.clock.work.nanos += Math.max(0, micros - this.clock.nowMicros()) * 1000;
  }
}
