import { isArrayReply, isErrorReply, type Reply } from '../../protocol/reply';
import type { Cast } from './cast';
import { askBinlog, askPrimary, askReplica } from './models/database';
import { askZooKeeper } from './models/zookeeper';
import { type Datum, datumOf, type Target } from './program';
import { type Exchange, keyIn, LOCK_KEY, type State } from './state';

export interface Sent {
  client: string;
  target: Target;
  /** Which Redis node, from 0. */
  node: number;
  text: string;
}

/** Null means that the client has to wait. */
type Served = { state: State; answer: Exchange['answer'] } | null;

/** What a program sees of a reply. */
export function datumOfReply(reply: Reply): Datum {
  if (reply === null || typeof reply === 'number') return reply;
  if (typeof reply !== 'object') return datumOf(String(reply));
  if (isArrayReply(reply)) return `[${reply.map((item) => datumOfReply(item) ?? 'nil').join(', ')}]`;
  return 'text' in reply ? reply.text : null;
}

function withLockFollowed(before: State, after: State, client: string): State {
  const [old, present] = [keyIn(before, LOCK_KEY), keyIn(after, LOCK_KEY)];
  if (present !== undefined && present.text !== old?.text) return { ...after, lockOwner: client };
  const isStolen = old !== undefined && present === undefined && before.lockOwner !== client;
  return isStolen ? { ...after, thief: client } : after;
}

function serveByRedis(cast: Cast, state: State, { client, node, text }: Sent): Served {
  const before = state.redis[node];
  if (before === null || cast.isCutOff(state, client, 'redis')) {
    return { state, answer: { failure: 'unreachable' } };
  }
  const { state: after, reply } = cast.redis.after(before, { kind: 'request', client, text });
  if (reply === undefined) return null;
  const error = state.error ?? (isErrorReply(reply) ? { client, text: reply.text } : null);
  const next = { ...state, redis: state.redis.with(node, after), error };
  return {
    state: state.redis.length === 1 ? withLockFollowed(state, next, client) : next,
    answer: { reply },
  };
}

/** A Redis client that gets no answer gives up. The drivers of the models keep trying until they get through. */
export function serve(cast: Cast, state: State, sent: Sent): Served {
  const { client, target, text } = sent;
  if (target === 'redis' || target === 'each') return serveByRedis(cast, state, sent);
  if (cast.isCutOff(state, client, target)) return null;
  if (target === 'zk') {
    if (state.zookeeper.expired.includes(client)) return { state, answer: { failure: 'session-expired' } };
    const answer = askZooKeeper(state.zookeeper, client, text);
    return answer && { state: { ...state, zookeeper: answer.zookeeper }, answer: { value: answer.value } };
  }
  const database = state.database!;
  const answer =
    target === 'db'
      ? askPrimary(database, client, text)
      : (target === 'replica' ? askReplica : askBinlog)(database, text);
  return answer && { state: { ...state, database: answer.database }, answer: { value: answer.value } };
}
