import type { Bytes } from './bytes';

/**
 * Ends a command with an error reply. `message` starts with Redis's error code. Anything else that the
 * engine throws is a bug of ours.
 */
export class CommandError extends Error {}

export function fail(message: Bytes): never {
  throw new CommandError(message);
}

// Made once, since capturing a stack costs more than most commands do.
export const SYNTAX_ERROR = new CommandError('ERR syntax error');
export const WRONG_TYPE = new CommandError(
  'WRONGTYPE Operation against a key holding the wrong kind of value',
);
export const NOT_AN_INTEGER = new CommandError('ERR value is not an integer or out of range');
export const NOT_A_FLOAT = new CommandError('ERR value is not a valid float');
export const NO_SUCH_KEY = new CommandError('ERR no such key');

export function wrongArity(commandName: string): CommandError {
  return new CommandError(`ERR wrong number of arguments for '${commandName}' command`);
}

/** The code for a command has yet to be fetched. The engine is synchronous, so the host loads it and tries again. */
export class NotLoaded extends Error {}
