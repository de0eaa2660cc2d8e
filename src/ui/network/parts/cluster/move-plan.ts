import type { Bytes } from '../../../../engine/base/bytes';
import type { ClusterPicture, MovePicture } from '../../../../engine/cluster/picture';
import type { NetworkPicture, NodePicture } from '../../../../engine/world/network/picture';
import { ownerOf } from './segments';

const MIGRATE_TIMEOUT_MS = '5000';

export interface Master {
  node: NodePicture;
  view: ClusterPicture;
}

/** Where the move of a slot stands. It is read from the nodes, so typed commands count as much as the button. */
export interface MovePlan {
  slot: number;
  source: Master;
  target: Master;
  /** Null until that side has been told. */
  leaving: MovePicture | null;
  arriving: MovePicture | null;
  /** The masters that it could go to. Once it has begun, only the target. */
  choices: Master[];
  /** From 0. */
  step: number;
  runsOn: Master;
  /** Null if no key that is left can be named. */
  argv: Bytes[] | null;
}

function mastersIn({ nodes }: NetworkPicture): Master[] {
  return nodes.flatMap((node) => {
    const view = node.details.cluster as ClusterPicture | undefined;
    return view !== undefined && node.role === 'master' ? [{ node, view }] : [];
  });
}

/** A move that is under way comes before `wantedSlot`. Null if there is no owner, or no other master. */
export function planMove(
  network: NetworkPicture,
  wantedSlot: number | null,
  wantedTarget: string,
): MovePlan | null {
  const masters = mastersIn(network);
  const open = masters.flatMap(({ view }) => view.moves);
  const slot = (open.find((move) => move.slot === wantedSlot) ?? open.at(0))?.slot ?? wantedSlot;
  if (slot === null) return null;

  const moveAt = ({ view }: Master, direction: MovePicture['direction']): MovePicture | null =>
    view.moves.find((move) => move.slot === slot && move.direction === direction) ?? null;
  const claims = ({ view }: Master): boolean => ownerOf(view, slot)?.id === view.id;
  const source = masters.find((master) => moveAt(master, 'migrating')) ?? masters.find(claims);
  if (source === undefined) return null;

  const leaving = moveAt(source, 'migrating');
  const others = masters.filter(
    (master) => master !== source && knows(source, master) && knows(master, source),
  );
  const partner = others.find((other) =>
    leaving ? other.node.address === leaving.partner : moveAt(other, 'importing'),
  );
  const choices = partner === undefined ? others : [partner];
  const target = choices.find(({ node }) => node.address === wantedTarget) ?? choices.at(0);
  if (target === undefined) return null;

  const arriving = moveAt(target, 'importing');
  const plan = { slot, source, target, leaving, arriving, choices };
  const setSlot = (step: number, runsOn: Master, action: string, { view }: Master): MovePlan => ({
    ...plan,
    step,
    runsOn,
    argv: ['CLUSTER', 'SETSLOT', String(slot), action, view.id],
  });
  if (leaving !== null && claims(target)) return setSlot(4, source, 'NODE', target);
  if (arriving === null) return setSlot(0, target, 'IMPORTING', source);
  if (leaving === null) return setSlot(1, source, 'MIGRATING', target);
  if (leaving.keyCount === 0) return setSlot(3, target, 'NODE', target);
  const [key] = leaving.keys;
  const argv =
    key === undefined ? null : ['MIGRATE', ...target.node.address.split(':'), key, '0', MIGRATE_TIMEOUT_MS];
  return { ...plan, step: 2, runsOn: source, argv };
}

function knows({ view }: Master, other: Master): boolean {
  return view.members.some(({ id }) => id === other.view.id);
}
