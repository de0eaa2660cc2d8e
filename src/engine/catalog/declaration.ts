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
  | 'allow_busy';

/** A command or subcommand, declared once. Dispatch, COMMAND, completion, hints and help all read it. */
export interface CommandDeclaration {
  /** Lower case; a subcommand is `container|subcommand`, as in `config|get`. */
  name: string;
  /** The number of arguments, the name included. A negative arity is a minimum. */
  arity: number;
  flags: readonly CommandFlag[];
}
