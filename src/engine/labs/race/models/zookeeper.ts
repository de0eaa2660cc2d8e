import type { Datum } from '../program';

const SESSION_TIMEOUT_MS = 10_000;

export interface Znode {
  readonly name: string;
  readonly owner: string;
  /** How long its owner's session lasts without another heartbeat. */
  readonly sessionMs: number;
  /** The clients that will be told when it is deleted. */
  readonly watchers: readonly string[];
}

/** A model of a ZooKeeper ensemble: the ephemeral sequential children of one node, with sessions and watches. */
export interface ZooKeeper {
  /** Oldest first. */
  readonly children: readonly Znode[];
  readonly created: number;
  /** The clients whose session has ended. */
  readonly expired: readonly string[];
}

export const EMPTY_ZOOKEEPER: ZooKeeper = { children: [], created: 0, expired: [] };

/** Null means that the client has to wait. */
type Answer = { zookeeper: ZooKeeper; value: Datum } | null;

export function askZooKeeper(zookeeper: ZooKeeper, client: string, request: string): Answer {
  const { children, created } = zookeeper;
  const words = request.split(' ');
  const subject = children.find(({ name }) => name === words.at(-1));
  const answer = (value: Datum, changes: Partial<ZooKeeper> = {}): Answer => ({
    zookeeper: { ...zookeeper, ...changes },
    value,
  });
  switch (words[0]) {
    case 'create': {
      const name = `n-${String(created + 1).padStart(3, '0')}`;
      const node = { name, owner: client, sessionMs: SESSION_TIMEOUT_MS, watchers: [] };
      return answer(name, { children: [...children, node], created: created + 1 });
    }
    case 'child':
      return answer(children[children.indexOf(subject!) - 1]?.name ?? null);
    case 'watch': {
      const watched = (node: Znode): Znode =>
        node === subject ? { ...node, watchers: [...node.watchers, client] } : node;
      return answer(subject ? 'OK' : null, { children: children.map(watched) });
    }
    case 'await':
      return children.some(({ watchers }) => watchers.includes(client)) ? null : answer('NodeDeleted');
    case 'delete':
      return answer('OK', { children: children.filter((node) => node !== subject) });
    default:
      throw new Error(`The ZooKeeper model has no ${words[0]}`);
  }
}

/** A client that is heard from keeps its session. The others' sessions run down, and take their nodes along. */
export function afterSilence(
  zookeeper: ZooKeeper,
  ms: number,
  isSilent: (client: string) => boolean,
): ZooKeeper {
  if (zookeeper.children.length === 0) return zookeeper;
  const aged = zookeeper.children.map((node) => ({
    ...node,
    sessionMs: isSilent(node.owner) ? node.sessionMs - ms : SESSION_TIMEOUT_MS,
  }));
  const ended = aged.filter(({ sessionMs }) => sessionMs <= 0).map(({ owner }) => owner);
  return {
    ...zookeeper,
    children: aged
      .filter(({ owner }) => !ended.includes(owner))
      .map((node) => ({ ...node, watchers: node.watchers.filter((watcher) => !ended.includes(watcher)) })),
    expired: [...zookeeper.expired, ...ended].sort(),
  };
}
