import type { Bytes } from '../base/bytes';

/**
 * What a command answers, before it is spelled in RESP2 or RESP3. It is plain data, so it can cross from
 * the worker to the page. A string is a bulk string, a number or bigint an integer, and null is nil.
 */
export type Reply = Bytes | number | bigint | null | readonly Reply[] | TaggedReply;

export type TaggedReply =
  | StatusReply
  | ErrorReply
  /** Spelled `*-1` in RESP2, where a plain null is `$-1`. */
  | { readonly type: 'null-array' }
  /** `spelling` replaces the usual `%.17g`. */
  | { readonly type: 'double'; readonly value: number; readonly spelling?: Bytes }
  | { readonly type: 'boolean'; readonly value: boolean }
  | { readonly type: 'big-number'; readonly digits: Bytes }
  | { readonly type: 'verbatim'; readonly format: string; readonly text: Bytes }
  /** RESP3 sends the attributes, which alternate names and values, ahead of the reply. RESP2 leaves them out. */
  | { readonly type: 'attributed'; readonly attributes: readonly Reply[]; readonly reply: Reply }
  /** `items` alternates keys and values. */
  | { readonly type: 'map'; readonly items: readonly Reply[] }
  | { readonly type: 'set'; readonly items: readonly Reply[] }
  | { readonly type: 'push'; readonly items: readonly Reply[] }
  /** `items` alternates as in a map: one flat array in RESP2, an array of two-element arrays in RESP3. */
  | { readonly type: 'pairs'; readonly items: readonly Reply[] };

export interface StatusReply {
  readonly type: 'status';
  readonly text: Bytes;
}

export interface ErrorReply {
  readonly type: 'error';
  /** Starts with the error's code, as in `ERR syntax error`. */
  readonly text: Bytes;
}

export type Protocol = 2 | 3;

export const OK = status('OK');
export const NULL_ARRAY: Reply = { type: 'null-array' };

export function status(text: Bytes): StatusReply {
  return { type: 'status', text };
}

/** An error is one line on the wire, so line breaks that came in with a user's argument become spaces. */
export function errorReply(text: Bytes): ErrorReply {
  return { type: 'error', text: text.replace(/[\r\n]/g, ' ') };
}

export function double(value: number): Reply {
  return { type: 'double', value };
}

export function verbatim(text: Bytes, format = 'txt'): Reply {
  return { type: 'verbatim', format, text };
}

export function mapReply(items: readonly Reply[]): Reply {
  return { type: 'map', items };
}

export function setReply(items: readonly Reply[]): Reply {
  return { type: 'set', items };
}

export function pairsReply(items: readonly Reply[]): Reply {
  return { type: 'pairs', items };
}

export function pushReply(items: readonly Reply[]): Reply {
  return { type: 'push', items };
}

export function isArrayReply(reply: Reply): reply is readonly Reply[] {
  return Array.isArray(reply);
}

export function isErrorReply(reply: Reply): reply is ErrorReply {
  return typeof reply === 'object' && reply !== null && !isArrayReply(reply) && reply.type === 'error';
}
