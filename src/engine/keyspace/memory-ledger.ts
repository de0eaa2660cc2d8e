import { ByteCounter } from '../base/memory';
import { NOT_CHARGED, type Value } from '../values/value';

/** What Debian's 7.0.15 reports as `used_memory_startup`, and as `used_memory` to its first client. */
export const STARTUP_BYTES = 909_032;
export const BASELINE_BYTES = 947_504;

/**
 * The node's `used_memory`: a fixed baseline plus the data. A value counts from the moment that it is under
 * a key, so a command's temporary values can never leak. Values change size in place, so each one that a
 * command opens is measured again when the command ends.
 */
export class MemoryLedger extends ByteCounter {
  peakBytes = BASELINE_BYTES;
  /** The part of `bytes` that holds the replication stream. */
  bufferBytes = 0;
  /** What of that is kept only for slow replicas. Evicting keys for it would add DELs to it, without end. */
  exemptBytes = 0;
  private readonly opened: Value[] = [];

  constructor() {
    super();
    this.bytes = BASELINE_BYTES;
  }

  get dataBytes(): number {
    return this.bytes - BASELINE_BYTES;
  }

  charge(value: Value): void {
    if (value.charged !== NOT_CHARGED) return;
    value.charged = value.bytes;
    this.bytes += value.charged;
  }

  release(value: Value): void {
    if (value.charged === NOT_CHARGED) return;
    this.bytes -= value.charged;
    value.charged = NOT_CHARGED;
  }

  open(value: Value): void {
    this.opened.push(value);
  }

  settle(): void {
    for (let value = this.opened.pop(); value !== undefined; value = this.opened.pop()) {
      if (value.charged === NOT_CHARGED) continue;
      const { bytes } = value;
      this.bytes += bytes - value.charged;
      value.charged = bytes;
    }
    if (this.bytes > this.peakBytes) this.peakBytes = this.bytes;
  }
}
