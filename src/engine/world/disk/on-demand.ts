import { NotLoaded } from '../../base/errors';
import type { DiskClock, SimulatedDisk } from './simulated-disk';

// This file is all of the disk that is in the first load.

let diskClass: typeof SimulatedDisk | null = null;

export function provideDisk(provided: typeof SimulatedDisk): void {
  diskClass = provided;
}

export function createDisk(clock: DiskClock): SimulatedDisk {
  if (diskClass === null) throw new NotLoaded('The disk is not loaded');
  return new diskClass(clock);
}
