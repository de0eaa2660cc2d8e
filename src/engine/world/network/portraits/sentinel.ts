import { type GroupPicture, sentinelPicture, type SentinelPicture } from '../../../sentinel/picture';
import type { Server } from '../../../server/server';
import type { Belief, Portrait, Role } from '../picture';

export function portraySentinel(server: Server): Portrait<SentinelPicture> | null {
  const detail = sentinelPicture(server);
  if (detail === null) return null;
  return {
    beliefs: detail.groups.flatMap(beliefsIn),
    detail,
  };
}

function beliefsIn({ master, belief, ranking, peers }: GroupPicture): Belief[] {
  const opinion = (address: string, role: Role, isDown: boolean): Belief =>
    isDown ? { address, role, health: 'suspected', flag: 'sdown' } : { address, role, health: 'ok' };
  return [
    belief === 'odown'
      ? { address: master, role: 'master', health: 'failed', flag: 'odown' }
      : opinion(master, 'master', belief === 'sdown'),
    ...ranking.map(({ address, exclusion }) => opinion(address, 'replica', exclusion === 'down')),
    ...peers.map(({ address, isDown }) => opinion(address, 'sentinel', isDown)),
  ];
}
