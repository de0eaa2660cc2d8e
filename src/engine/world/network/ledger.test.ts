import { expect, test } from 'vitest';
import { Random } from '../../base/random';
import type { Directive } from '../../server/feature';
import { World } from '../world';
import type { NetworkMove, Preset } from './move';
import { lostIn, play } from './play';

const ROUNDS = 25;
const SEEDS = Number(process.env.FAULT_RUNS ?? 3);
const FAULTS = ['kill', 'cut-power', 'pause', 'partition', 'delay'] as const;

function faultOn(node: number, random: Random): NetworkMove {
  const kind = FAULTS[random.below(FAULTS.length)];
  if (kind === 'partition') return { kind, nodes: [node] };
  return kind === 'delay' ? { kind, node, ms: 300 } : { kind, node };
}

function repair(world: World): void {
  play(world, { kind: 'heal' });
  for (const { number: node, state } of world.networkPicture().nodes) {
    play(world, { kind: 'delay', node, ms: 0 });
    if (state !== 'up') play(world, { kind: state === 'paused' ? 'resume' : 'restart', node });
  }
}

/** Writes each key once, through any node, between faults. Returns the writes that were answered with OK. */
function writeThroughFaults(world: World, random: Random): string[] {
  const acknowledged: string[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const { number: node, role, state } of world.networkPicture().nodes) {
      if (role === 'sentinel') continue;
      const line = `SET k${round}:${node} 1`;
      // A paused node would answer later, when the console has moved on.
      const printed = state === 'paused' ? [] : play(world, { kind: 'attach', client: 1, node }, line);
      if (printed.includes('OK')) acknowledged.push(line);
    }
    if (random.below(4) === 0) repair(world);
    else play(world, faultOn(1 + random.below(3), random));
    play(world, random.below(6000));
  }
  return acknowledged;
}

test.each<[Preset['name'], Directive[]]>([
  ['sentinels', []],
  ['sentinels', [['appendonly', 'yes']]],
  ['cluster', [['save', '2 1']]],
  ['cluster', [['appendonly', 'yes']]],
])(
  'after random faults, the lost writes are those that no master has: %s %j',
  (name, directives) => {
    let lostCount = 0;
    for (let seed = 1; seed <= SEEDS; seed++) {
      const world = new World({ seed, probed: false });
      play(world, { kind: 'preset', name, directives });
      const acknowledged = writeThroughFaults(world, new Random(seed));
      repair(world);
      play(world, 150_000);

      const masters = world.networkPicture().nodes.filter(({ role }) => role === 'master');
      const kept = masters.flatMap(({ number: node }) => {
        play(world, { kind: 'show', node });
        return world.keys(0, { limit: Infinity }).map(({ key }) => `SET ${key} 1`);
      });
      const missing = acknowledged.filter((line) => !kept.includes(line));
      expect(
        lostIn(world).filter((line) => acknowledged.includes(line)),
        `seed ${seed}`,
      ).toEqual(missing);
      lostCount += missing.length;
    }
    expect(lostCount).toBeGreaterThan(0);
  },
  SEEDS * 60_000,
);
