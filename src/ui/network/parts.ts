import type { NetworkPart } from './part';

const modules = import.meta.glob<NetworkPart<unknown>>('./parts/*/index.tsx', {
  import: 'part',
  eager: true,
});

/** By the source of their milestones. */
export const PARTS: Partial<Record<string, NetworkPart<unknown>>> = Object.fromEntries(
  Object.entries(modules).map(([path, part]) => [path.split('/')[2], part]),
);
