import { Random } from '../../base/random';
import type { SiteNode } from './node';
import type { Site } from './site';

export const FAULT_KINDS = ['kill', 'power-cut', 'pause', 'partition', 'delay'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

export interface FaultPlan {
  seed: number;
  /** How many faults begin. */
  count: number;
  /** The gap before each fault is drawn from zero up to this. */
  longestGapMs: number;
  /** Likewise for how long each lasts, so faults overlap. Make it several times the timeouts under test. */
  longestFaultMs: number;
  longestDelayMs?: number;
  kinds?: readonly FaultKind[];
  /** Those that may be hit. By default all, and a node that is listed twice is hit twice as often. */
  victims?: () => readonly SiteNode[];
}

const LONGEST_DELAY_MS = 400;

/**
 * Runs the site through a seeded series of crashes, pauses, partitions and delays. It returns once every one of
 * them is undone, with an account of them for a failing test to show.
 */
export function injectFaults(site: Site, plan: FaultPlan): string[] {
  const { count, longestGapMs, longestFaultMs, kinds = FAULT_KINDS, victims = () => site.nodes } = plan;
  const random = new Random(plan.seed);
  const pick = <Item>(items: readonly Item[]): Item => items[random.below(items.length)];
  const account: string[] = [];
  let lasting = 0;

  for (let begun = 0; begun < count; begun++) {
    site.run(random.below(longestGapMs));
    const kind = pick(kinds);
    const first = pick(victims());
    const company = kind === 'partition' ? site.nodes.filter(() => random.below(3) === 0) : [];
    const nodes = [...new Set([first, ...company])];
    const ms = 1 + random.below(longestFaultMs);
    const addresses = nodes.map(({ address }) => address).join(' ');
    account.push(`${Math.round(site.elapsedMs)} ms: ${kind} of ${addresses} for ${ms} ms`);

    const undo = begin(site, kind, nodes, random.below(plan.longestDelayMs ?? LONGEST_DELAY_MS));
    lasting++;
    site.after(ms, () => {
      undo();
      lasting--;
    });
  }
  site.run(longestFaultMs, () => lasting === 0);
  return account;
}

/** Returns what undoes the fault. */
function begin(site: Site, kind: FaultKind, nodes: readonly SiteNode[], delayMs: number): () => void {
  const [node] = nodes;
  switch (kind) {
    case 'kill':
      node.kill();
      return () => startAgain(node);
    case 'power-cut':
      node.cutPower();
      return () => startAgain(node);
    case 'pause':
      node.pause();
      return () => node.resume();
    case 'partition':
      site.partition(nodes);
      return () => site.heal(nodes);
    case 'delay':
      site.delay(node, delayMs);
      return () => site.delay(node, 0);
  }
}

function startAgain(node: SiteNode): void {
  if (node.process !== null || node.restart()) return;
  throw new Error(`${node.address} did not start again: ${node.startupError}`);
}
