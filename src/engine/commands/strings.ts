import type { Bytes } from '../base/bytes';
import { SYNTAX_ERROR, wrongArity } from '../base/errors';
import type { Int64 } from '../base/integers';
import { OK, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { StringValue } from '../values/string';
import { OptionReader } from './arguments';
import { applyDeadline, isTimeFormat, positiveDeadline, type TimeFormat } from './deadline-arguments';

/** The options of SET and GETEX. Of each group one may be given, though more than once. */
interface StringOptions {
  condition: 'nx' | 'xx' | null;
  returnsOld: boolean;
  lifetime: TimeFormat | 'keepttl' | 'persist' | null;
  time: Bytes;
}

const NO_OPTIONS: Readonly<StringOptions> = { condition: null, returnsOld: false, lifetime: null, time: '' };

function readOptions(argv: readonly Bytes[], command: 'set' | 'getex'): Readonly<StringOptions> {
  const isSet = command === 'set';
  const first = isSet ? 3 : 2;
  if (argv.length === first) return NO_OPTIONS;

  const options = { ...NO_OPTIONS };
  const reader = new OptionReader(argv, first);
  while (reader.remaining > 0) {
    const word = reader.keyword();
    if (isSet && (word === 'nx' || word === 'xx')) {
      options.condition = unopposed(options.condition, word);
    } else if (isSet && word === 'get') {
      options.returnsOld = true;
    } else if (word === (isSet ? 'keepttl' : 'persist')) {
      options.lifetime = unopposed(options.lifetime, word);
    } else if (isTimeFormat(word)) {
      options.lifetime = unopposed(options.lifetime, word);
      options.time = reader.value();
    } else {
      throw SYNTAX_ERROR;
    }
  }
  return options;
}

function unopposed<Word extends string>(earlier: string | null, word: Word): Word {
  if (earlier !== null && earlier !== word) throw SYNTAX_ERROR;
  return word;
}

function deadlineOf(call: Call, { lifetime, time }: Readonly<StringOptions>): Int64 | null {
  return lifetime !== null && isTimeFormat(lifetime) ? positiveDeadline(call, time, lifetime) : null;
}

function get(call: Call): Bytes | null {
  return call.read(call.argv[1], StringValue)?.text ?? null;
}

function setWith(call: Call, text: Bytes, options: Readonly<StringOptions>): Reply {
  const { db, argv } = call;
  const [, key] = argv;
  const deadline = deadlineOf(call, options);
  const old = options.returnsOld ? get(call) : null;
  const exists = db.lookup(key, 'write') !== null;
  if (options.condition === (exists ? 'nx' : 'xx')) return old;

  const keepsTtl = options.lifetime === 'keepttl';
  db.set(key, call.keyspace.createString(text), keepsTtl, exists);
  call.modified(key, 'string', 'set');
  if (deadline !== null) {
    db.setDeadline(key, deadline);
    call.notify(key, 'generic', 'expire');
    call.propagateAs(['SET', key, text, 'PXAT', String(deadline)]);
  } else if (options.returnsOld) {
    call.propagateAs(argv.filter((argument, index) => index < 3 || argument.toLowerCase() !== 'get'));
  }
  return options.returnsOld ? old : OK;
}

function getset(call: Call): Reply {
  const [, key, text] = call.argv;
  const old = get(call);
  call.db.set(key, call.keyspace.createString(text));
  call.modified(key, 'string', 'set');
  call.propagateAs(['SET', key, text]);
  return old;
}

function getex(call: Call): Reply {
  const [, key] = call.argv;
  const options = readOptions(call.argv, 'getex');
  const text = get(call);
  if (text === null) return null;

  const deadline = deadlineOf(call, options);
  if (deadline !== null) {
    applyDeadline(call, key, deadline);
  } else if (options.lifetime === 'persist' && call.db.removeDeadline(key)) {
    call.modified(key, 'generic', 'persist');
    call.propagateAs(['PERSIST', key]);
  }
  return text;
}

function getdel(call: Call): Reply {
  const [, key] = call.argv;
  const text = get(call);
  if (call.db.delete(key, false)) {
    call.modified(key, 'generic', 'del');
    call.propagateAs(['DEL', key]);
  }
  return text;
}

/** A key of another type is nil here, not an error. */
function mget({ argv, db }: Call): Reply {
  return argv.slice(1).map((key) => {
    const value = db.lookup(key, 'read');
    return value instanceof StringValue ? value.text : null;
  });
}

/** Returns whether the keys were set. */
function setMany(call: Call, onlyIfAllNew: boolean): boolean {
  const { argv, db } = call;
  if (argv.length % 2 === 0) throw wrongArity(call.command.name);
  for (let index = 1; onlyIfAllNew && index < argv.length; index += 2) {
    if (db.lookup(argv[index], 'write') !== null) return false;
  }
  for (let index = 1; index < argv.length; index += 2) {
    db.set(argv[index], call.keyspace.createString(argv[index + 1]));
    call.modified(argv[index], 'string', 'set');
  }
  return true;
}

export const STRING_HANDLERS: Handlers = {
  get,
  getdel,
  getex,
  getset,
  mget,
  set: (call) => setWith(call, call.argv[2], readOptions(call.argv, 'set')),
  setnx: (call) => Number(setWith(call, call.argv[2], { ...NO_OPTIONS, condition: 'nx' }) === OK),
  setex: (call) => setWith(call, call.argv[3], { ...NO_OPTIONS, lifetime: 'ex', time: call.argv[2] }),
  psetex: (call) => setWith(call, call.argv[3], { ...NO_OPTIONS, lifetime: 'px', time: call.argv[2] }),
  mset(call) {
    setMany(call, false);
    return OK;
  },
  msetnx: (call) => Number(setMany(call, true)),
};
