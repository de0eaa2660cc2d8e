export type CommandFlag =
  | 'write'
  | 'readonly'
  | 'denyoom'
  | 'admin'
  | 'pubsub'
  | 'noscript'
  | 'blocking'
  | 'loading'
  | 'stale'
  | 'skip_monitor'
  | 'skip_slowlog'
  | 'asking'
  | 'fast'
  | 'no_auth'
  | 'may_replicate'
  | 'no_mandatory_keys'
  | 'protected'
  | 'no_async_loading'
  | 'no_multi'
  | 'allow_busy'
  | 'sentinel'
  | 'touches_arbitrary_keys';

export type CommandGroup =
  | 'generic'
  | 'string'
  | 'list'
  | 'set'
  | 'sorted-set'
  | 'hash'
  | 'pubsub'
  | 'transactions'
  | 'connection'
  | 'server'
  | 'scripting'
  | 'hyperloglog'
  | 'cluster'
  | 'sentinel'
  | 'geo'
  | 'stream'
  | 'bitmap';

/** In the order in which Redis lists them. */
export const ACL_CATEGORIES = [
  'keyspace',
  'read',
  'write',
  'set',
  'sortedset',
  'list',
  'hash',
  'string',
  'bitmap',
  'hyperloglog',
  'geo',
  'stream',
  'pubsub',
  'admin',
  'fast',
  'slow',
  'blocking',
  'dangerous',
  'connection',
  'transaction',
  'scripting',
] as const;

export type AclCategory = (typeof ACL_CATEGORIES)[number];

/** Advice to cluster clients and proxies. */
export type CommandTip =
  | 'nondeterministic_output'
  | 'nondeterministic_output_order'
  | `request_policy:${'all_nodes' | 'all_shards' | 'multi_shard' | 'special'}`
  | `response_policy:${'one_succeeded' | 'all_succeeded' | 'agg_logical_and' | 'agg_min' | 'agg_sum' | 'special'}`;

/** A command or subcommand, declared once. Dispatch, COMMAND, completion, hints and help all read it. */
export interface CommandDeclaration {
  /** Lower case; a subcommand is `container|subcommand`, as in `config|get`. */
  name: string;
  /** The number of arguments, the name included. A negative arity is a minimum. */
  arity: number;
  flags: readonly CommandFlag[];
  group: CommandGroup;
  /** The Redis version that introduced it. */
  since: string;
  /** The arguments after the name, in the notation of grammar.ts. */
  grammar?: string;
  /** Where its keys are and what it does to them, in the notation of key-specs.ts. */
  keys?: string;
  /** Given only where they are not the group's own. `categoriesOf` adds those that the flags imply. */
  categories?: readonly AclCategory[];
  tips?: readonly CommandTip[];
  deprecated?: { since: string; use: string };
  /** Sent by Redis to Redis, or meant for its developers. */
  internal?: true;
}

export function declareGroup(
  group: CommandGroup,
  commands: Record<string, Omit<CommandDeclaration, 'name' | 'group'>>,
): CommandDeclaration[] {
  // Every declaration gets the same fields in the same order, so that dispatch sees objects of one shape.
  return Object.entries(commands).map(([name, command]) => ({
    name,
    arity: command.arity,
    flags: command.flags,
    group,
    since: command.since,
    grammar: command.grammar,
    keys: command.keys,
    categories: command.categories,
    tips: command.tips,
    deprecated: command.deprecated,
    internal: command.internal,
  }));
}
