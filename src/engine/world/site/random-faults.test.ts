import { expect, test } from 'vitest';
import { FAULT_KINDS, injectFaults } from './random-faults';
import { Site } from './site';

function run(seed: number): { site: Site; account: string[] } {
  const site = new Site({ seed });
  for (let count = 0; count < 3; count++) site.addNode();
  return { site, account: injectFaults(site, { seed, count: 40, longestGapMs: 300, longestFaultMs: 2000 }) };
}

test('faults of every kind overlap, and all are undone at the end', () => {
  const { site, account } = run(1);
  expect(new Set(account.map((line) => line.split(' ')[2]))).toEqual(new Set(FAULT_KINDS));
  for (const node of site.nodes) {
    expect([node.state, node.machine.side, node.machine.delayMicros]).toEqual(['up', 0, 0]);
  }
});

test('a seed gives the same faults every time', () => {
  expect(run(2).account).toEqual(run(2).account);
  expect(run(2).account).not.toEqual(run(3).account);
});
