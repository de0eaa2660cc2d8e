import type { Bytes } from '../base/bytes';
import { fail, NO_SUCH_KEY, SYNTAX_ERROR } from '../base/errors';
import { globMatches } from '../base/glob';
import { COST, costInPass } from '../base/work';
import type { Access, Database } from '../keyspace/database';
import { OK, type Reply, status } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { OptionReader } from './arguments';
import { databaseArgument, refuseInCluster } from './databases';

const SAME_OBJECT = 'ERR source and destination objects are the same';

function deleteKeys(call: Call, lazily: boolean): number {
  const { argv, db } = call;
  for (let index = 1; index < argv.length; index++) {
    db.expireIfDue(argv[index]);
    if (db.delete(argv[index], lazily)) call.modified(argv[index], 'generic', 'del');
  }
  return call.changes;
}

function countExisting({ argv, db }: Call, access: Access): number {
  let count = 0;
  for (let index = 1; index < argv.length; index++) {
    if (db.lookup(argv[index], access) !== null) count++;
  }
  return count;
}

/** KEYS hides dead keys but leaves them in place. */
function keys({ argv, db, server }: Call): Reply {
  const [, pattern] = argv;
  const found: Bytes[] = [];
  db.keys.forEach(({ key }) => {
    if ((pattern === '*' || globMatches(pattern, key)) && !db.isExpired(key)) found.push(key);
  });
  server.runtime.work.nanos += found.length * costInPass(COST.replyElement, db.keys.size);
  return found;
}

/** Returns whether the key was renamed. */
function rename(call: Call, overwrites: boolean): boolean {
  const { db } = call;
  const [, key, newKey] = call.argv;
  const value = db.lookup(key, 'write');
  if (value === null) throw NO_SUCH_KEY;
  if (key === newKey) return false;

  const deadline = db.deadline(key);
  if (db.lookup(newKey, 'write') !== null) {
    if (!overwrites) return false;
    db.delete(newKey);
  }
  db.transfer(key, value, deadline, db, newKey);
  call.modified(key, 'generic', 'rename_from');
  call.modified(newKey, 'generic', 'rename_to', 0);
  return true;
}

function move(call: Call): number {
  refuseInCluster(call, 'MOVE');
  const { db } = call;
  const [, key] = call.argv;
  const target = databaseArgument(call, call.argv[2]);
  if (target === db) fail(SAME_OBJECT);

  const value = db.lookup(key, 'write');
  if (value === null) return 0;
  const deadline = db.deadline(key);
  if (target.lookup(key, 'write') !== null) return 0;
  db.transfer(key, value, deadline, target, key);
  call.modified(key, 'generic', 'move_from');
  call.modified(key, 'generic', 'move_to', 0, target);
  return 1;
}

function readCopyOptions(call: Call): { target: Database; replaces: boolean } {
  const options = { target: call.db, replaces: false };
  const reader = new OptionReader(call.argv, 3);
  while (reader.remaining > 0) {
    const name = reader.keyword();
    if (name === 'replace') options.replaces = true;
    else if (name === 'db') options.target = databaseArgument(call, reader.value());
    else throw SYNTAX_ERROR;
  }
  return options;
}

function copy(call: Call): number {
  const { db } = call;
  const [, key, newKey] = call.argv;
  const { target, replaces } = readCopyOptions(call);
  if (target.id !== 0) refuseInCluster(call, 'Copying to another database');
  if (target === db && key === newKey) fail(SAME_OBJECT);

  const value = db.lookup(key, 'read');
  if (value === null) return 0;
  const deadline = db.deadline(key);
  if (target.lookup(newKey, 'write') !== null) {
    if (!replaces) return 0;
    target.delete(newKey);
  }
  target.add(newKey, value.copy());
  if (deadline !== null) target.setDeadline(newKey, deadline);
  call.modified(newKey, 'generic', 'copy_to', 1, target);
  return 1;
}

export const KEY_HANDLERS: Handlers = {
  del: (call) => deleteKeys(call, call.server.settings['lazyfree-lazy-user-del']),
  unlink: (call) => deleteKeys(call, true),
  exists: (call) => countExisting(call, 'inspect'),
  touch: (call) => countExisting(call, 'read'),
  type: ({ argv, db }) => status(db.lookup(argv[1], 'inspect')?.type ?? 'none'),
  keys,
  randomkey: ({ db }) => db.randomKey(),
  rename(call) {
    rename(call, true);
    return OK;
  },
  renamenx: (call) => Number(rename(call, false)),
  move,
  copy,
};
