import { expect, test } from 'vitest';
import { defineLab, LabNotLoaded } from './lab';
import { World } from './world';

let movesMade = 0;

const sums = defineLab({
  name: 'sums',
  create(seed) {
    let sum = seed;
    return {
      apply(move) {
        movesMade++;
        if (move === 'reset') return;
        sum += move;
        if (sum > 100) throw new RangeError('too much');
      },
      picture: () => sum,
    };
  },
  check(move) {
    if (move !== 'reset' && typeof move !== 'number') throw new RangeError('no such move');
  },
  startsAfresh: (move) => move === 'reset',
});

test('a refused move leaves the lab and the log as they were', () => {
  const world = new World({ seed: 1 });
  world.perform(sums.action(5));
  expect(() => world.perform(sums.action(500))).toThrow('too much');
  expect(() => world.perform(sums.action({}))).toThrow('no such move');
  expect(world.bench('sums').picture()).toBe(6);
  expect(world.log).toEqual([sums.action(5)]);
});

test('a replay makes only the moves since the latest fresh start, and only when it is looked at', () => {
  const log = [5, 'reset', 2, 3].map(sums.action);
  const replayed = new World({ seed: 10 });
  movesMade = 0;
  for (const action of log) replayed.replay(action);
  expect(movesMade).toBe(0);
  expect(replayed.bench('sums').picture()).toBe(15);
  expect(movesMade).toBe(3);
  expect(new World({ seed: 10 }, log).bench('sums').picture()).toBe(15);
});

test('a lab whose code is missing asks for it, and logs nothing', () => {
  const world = new World({ seed: 1 });
  expect(() => world.perform({ kind: 'lab', lab: 'absent', move: 1 })).toThrow(LabNotLoaded);
  expect(world.log).toEqual([]);
});
