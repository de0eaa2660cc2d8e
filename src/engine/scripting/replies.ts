import { type Bytes, upToNul } from '../base/bytes';
import { toInt64 } from '../base/integers';
import { inPairs, resp2Form } from '../protocol/encode-reply';
import {
  double,
  errorReply,
  isArrayReply,
  mapReply,
  type Protocol,
  type Reply,
  setReply,
  status,
  type TaggedReply,
  verbatim,
} from '../protocol/reply';
import { Allowance } from './budget';
import type { Lua } from './lua/lua';
import { castToInteger } from './lua/wide-integers';

/** Marks the error of a command, which has been counted in INFO's statistics already. */
const IS_COUNTED = 'ignore_error_stats_update';
/** A table may contain itself. Redis goes some 8,000 levels deep, which JavaScript's stack could not follow. */
const MAX_REPLY_DEPTH = 1000;

/** The first word of an error is its code, and a lone word gets `ERR`. */
export function errorTable(text: Bytes): { err: Bytes } {
  const space = text.indexOf(' ');
  const message = text.slice(space + 1).replace(/^[\r\n]+|(?<![\r\n])[\r\n]+$/g, '');
  return { err: `${space < 0 ? 'ERR' : text.slice(0, space)} ${message}` };
}

/** A command's reply as the script sees it. */
export function pushReply(lua: Lua, reply: Reply, protocol: Protocol): void {
  if (reply === null) lua.push(protocol === 2 ? false : null);
  else if (typeof reply === 'bigint') lua.push(Number(reply));
  else if (typeof reply !== 'object') lua.push(reply);
  else if (isArrayReply(reply)) lua.pushList(reply, (item) => pushReply(lua, item, protocol));
  else if (reply.type === 'status') lua.push({ ok: reply.text });
  else if (reply.type === 'error') lua.push({ ...errorTable(reply.text), [IS_COUNTED]: true });
  else if (reply.type === 'null-array') pushReply(lua, null, protocol);
  else if (protocol === 2) pushReply(lua, resp2Form(reply), protocol);
  else pushResp3(lua, reply);
}

function pushResp3(lua: Lua, reply: TaggedReply): unknown {
  switch (reply.type) {
    case 'double':
      return lua.push({ double: reply.value });
    case 'boolean':
      return lua.push(reply.value);
    case 'big-number':
      return lua.push({ big_number: reply.digits });
    case 'verbatim':
      return lua.push({ verbatim_string: { string: reply.text, format: reply.format } });
    case 'map':
      return pushPairs(lua, 'map', inPairs(reply.items));
    case 'set':
      return pushPairs(
        lua,
        'set',
        reply.items.map((member) => [member, { type: 'boolean', value: true }]),
      );
    default:
      return pushReply(lua, reply.type === 'pairs' ? inPairs(reply.items) : resp2Form(reply), 3);
  }
}

function pushPairs(lua: Lua, field: string, pairs: readonly [Reply, Reply][]): void {
  lua.push({});
  lua.push({});
  for (const [key, value] of pairs) {
    lua.reserve();
    pushReply(lua, key, 3);
    pushReply(lua, value, 3);
    lua.popPair(-3);
  }
  lua.popIntoField(lua.top - 1, field);
}

function oneLine(text: Bytes): Bytes {
  return text.replace(/[\r\n]/g, ' ');
}

/** Turns what a script returns or raises into its reply. */
export class ReplyReader {
  /** The errors in the reply, and whether each is in the statistics already. */
  readonly errors: { text: Bytes; isCounted: boolean }[] = [];
  private readonly allowance = new Allowance();

  constructor(
    private readonly lua: Lua,
    /** The script's, which decides what a boolean means. */
    private readonly protocol: Protocol,
  ) {}

  read(index: number, depth = 0): Reply {
    const { lua } = this;
    this.allowance.take(0);
    if (depth > MAX_REPLY_DEPTH) return this.error('ERR reached lua stack limit', false);
    switch (lua.type(index)) {
      case 'string':
        return this.measured(lua.string(index)!);
      case 'number':
        return toInt64(castToInteger(lua.number(index)));
      case 'boolean':
        if (this.protocol === 3) return { type: 'boolean', value: lua.boolean(index) };
        return lua.boolean(index) ? 1 : null;
      case 'table': {
        const { top } = lua;
        lua.reserve(12);
        const reply = this.readScalarTable(index) ?? this.readCollection(index, depth + 1);
        lua.top = top;
        return reply;
      }
      default:
        return null;
    }
  }

  readError(table: number, suffix = ''): Reply {
    const { lua } = this;
    lua.pushField(table, 'err');
    const text = upToNul(lua.string(-1) ?? 'ERR unknown error') + suffix;
    return this.error(text, lua.pushField(table, IS_COUNTED) === 'boolean' && lua.boolean(-1));
  }

  error(text: Bytes, isCounted: boolean): Reply {
    this.errors.push({ text: this.measured(text), isCounted });
    return errorReply(text.replace(/(?<![\r\n])[\r\n]+$/, ''));
  }

  private measured(bytes: Bytes): Bytes {
    this.allowance.take(bytes.length);
    return bytes;
  }

  private readScalarTable(table: number): Reply | undefined {
    const { lua } = this;
    if (lua.pushField(table, 'err') === 'string') return this.readError(table);
    const ok = lua.stringField(table, 'ok');
    if (ok !== null) return status(oneLine(upToNul(this.measured(ok))));
    if (lua.pushField(table, 'double') === 'number') return double(lua.number(-1));
    const digits = lua.stringField(table, 'big_number');
    if (digits !== null) return { type: 'big-number', digits: oneLine(this.measured(digits)) };
    if (lua.pushField(table, 'verbatim_string') !== 'table') return undefined;
    const format = lua.stringField(lua.top, 'format');
    const text = lua.stringField(lua.top, 'string');
    return format === null || text === null ? undefined : verbatim(this.measured(text), upToNul(format));
  }

  private readCollection(table: number, depth: number): Reply {
    const { lua } = this;
    const items: Reply[] = [];
    const base = lua.top;
    if (lua.pushField(table, 'map') === 'table') {
      lua.forEachPair(lua.top, (key, value) => items.push(this.read(key, depth), this.read(value, depth)));
      return mapReply(items);
    }
    if (lua.pushField(table, 'set') === 'table') {
      lua.forEachPair(lua.top, (key) => items.push(this.read(key, depth)));
      return setReply(items);
    }
    // A list ends at its first nil.
    for (lua.top = base; lua.pushElement(table, items.length + 1) !== 'nil'; lua.top = base) {
      items.push(this.read(base + 1, depth));
    }
    return items;
  }
}
