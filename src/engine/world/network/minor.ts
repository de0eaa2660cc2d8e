import type { Milestone } from '../../base/milestone';

const MINOR_KINDS: Partial<Record<Milestone['source'], RegExp>> = {
  sentinel: /^(\+(slave|sentinel|new-epoch|config-update-from|failover-state-.*|slave-reconf-.*)|-odown)$/,
  cluster: /^(met|hears-failed|learns-owner|epoch-collision)$/,
};

/** Bookkeeping, and news of what was announced already. A failover has dozens, so "next event" passes over them. */
export function isMinor({ source, kind }: Milestone): boolean {
  return MINOR_KINDS[source]?.test(kind) ?? false;
}
