import type { Experiment, Puzzle } from '../lessons/drill/pose';
import type { PuzzleName } from '../lessons/drill/puzzle-list';
import type { Move } from '../lessons/format';

export const drillCalls = {
  async pose(name: PuzzleName, seed: number): Promise<Puzzle> {
    return (await import('../lessons/drill/pose')).pose(name, seed);
  },

  async experimentOf(moves: Move[]): Promise<Experiment> {
    return (await import('../lessons/drill/pose')).experimentOf(moves);
  },
};
