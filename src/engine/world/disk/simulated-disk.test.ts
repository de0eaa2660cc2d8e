import { describe, expect, it } from 'vitest';
import { bytesFromArray, bytesToArray } from '../../base/bytes';
import { DiskError } from '../../base/disk';
import { VirtualClock } from '../clock';
import { SimulatedDisk } from './simulated-disk';

function setUp() {
  const clock = new VirtualClock();
  const alarms: number[] = [];
  const disk = new SimulatedDisk({
    nowMicros: () => clock.nowMicros,
    work: clock.work,
    at: (dueMicros) => alarms.push(dueMicros - clock.nowMicros),
  });
  return {
    clock,
    disk,
    alarms,
    append: (text: string) => disk.append('log', bytesToArray(text)),
    wait: (ms: number) => clock.moveTo(clock.nowMicros + ms * 1000),
    afterPowerCut(tear?: number) {
      disk.powerCut(tear);
      return bytesFromArray(disk.read('log')!);
    },
  };
}

describe('a simulated disk', () => {
  it('keeps only what was synced through a power cut', () => {
    const { disk, append, afterPowerCut } = setUp();
    append('kept');
    disk.sync('log');
    append('lost');
    expect(disk.files()).toEqual([{ path: 'log', written: 8, synced: 4, isSyncing: false }]);
    expect(afterPowerCut()).toBe('kept');
  });

  it('can leave a part of the oldest unsynced write', () => {
    const { append, afterPowerCut } = setUp();
    append('abcd');
    append('efgh');
    expect(afterPowerCut(0.5)).toBe('ab');
  });

  it.each([
    [999, ''],
    [1001, 'abc'],
  ])('counts a background fsync only once it has ended (%i ms)', (ms, kept) => {
    const { disk, alarms, append, wait, afterPowerCut } = setUp();
    disk.fsyncMicros = 1_000_000;
    append('abc');
    disk.syncInBackground('log', () => undefined);
    expect(alarms).toEqual([1_000_001]);
    wait(ms);
    expect(afterPowerCut()).toBe(kept);
  });

  it('holds up a write until the fsync of its file has ended', () => {
    const { clock, disk, append, afterPowerCut } = setUp();
    disk.fsyncMicros = 3_000_000;
    append('abc');
    disk.syncInBackground('log', () => undefined);
    append('def');
    expect(Math.round(clock.elapsedMicros / 1000)).toBe(3000);
    expect(afterPowerCut()).toBe('abc');
  });

  it.each([
    [29, ''],
    [35, 'abc'],
  ])('writes back by itself after half a minute (%i s)', (seconds, kept) => {
    const { append, wait, afterPowerCut } = setUp();
    append('abc');
    wait(seconds * 1000);
    expect(afterPowerCut()).toBe(kept);
  });

  it('refuses to grow a file when it is full', () => {
    const { disk, append } = setUp();
    disk.isFull = true;
    expect(() => append('abc')).toThrow(DiskError);
    expect(disk.size('log')).toBe(0);
  });
});
