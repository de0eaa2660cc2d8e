import { fail } from '../../base/errors';
import type { Int64 } from '../../base/integers';
import { OK, type Reply } from '../../protocol/reply';
import type { Call, Handlers } from '../../server/call';
import { StreamValue } from '../../values/stream';
import { MIN_ID } from '../../values/stream-id';
import { UNKNOWN_COUNT } from '../../values/stream-lag';
import { int64Argument, OptionReader } from '../arguments';
import { catalogHelp, subcommandSyntaxError } from '../help';
import { idArgument, idOrExtremeArgument, isSymbol } from './id-arguments';
import { existingGroup, OpenGroup } from './open-group';
import { announceBookkeeping } from './writes';

const FIRST_OPTION = 5;

function readOptions(call: Call, allowsMkstream: boolean): { makesStream: boolean; entriesRead: Int64 } {
  let makesStream = false;
  let entriesRead: Int64 = UNKNOWN_COUNT;
  for (const reader = new OptionReader(call.argv, FIRST_OPTION); reader.remaining > 0;) {
    const name = reader.keyword();
    if (name === 'mkstream' && allowsMkstream) {
      makesStream = true;
    } else if (name === 'entriesread' && reader.remaining > 0) {
      entriesRead = int64Argument(reader.value());
      if (entriesRead < UNKNOWN_COUNT) fail('ERR value for ENTRIESREAD must be positive or -1');
    } else throw subcommandSyntaxError(call);
  }
  return { makesStream, entriesRead };
}

function existingStream(call: Call): StreamValue {
  return (
    call.write(call.argv[2], StreamValue) ??
    fail(
      'ERR The XGROUP subcommand requires the key to exist. Note that for CREATE you may want to use the ' +
        'MKSTREAM option to create an empty stream automatically.',
    )
  );
}

function create(call: Call): Reply {
  const [, , key, name, idText] = call.argv;
  const { makesStream, entriesRead } = readOptions(call, true);
  let stream = makesStream ? call.write(key, StreamValue) : existingStream(call);
  if (call.argv.length > FIRST_OPTION + 3) throw subcommandSyntaxError(call);
  const lastId = isSymbol(idText, '$') ? (stream?.lastId ?? MIN_ID) : idArgument(idText);
  if (stream === null) {
    call.db.add(key, (stream = new StreamValue(call.keyspace)));
    call.server.signalModified(call.db.id, key, call.client);
  }
  const group =
    stream.addGroup(name, lastId, entriesRead) ?? fail('BUSYGROUP Consumer Group name already exists');
  new OpenGroup(call, key, stream, group).report?.({ step: 'position' }, null, lastId);
  announceBookkeeping(call, key, 'xgroup-create');
  return OK;
}

function setId(call: Call): Reply {
  const [, , key, , idText] = call.argv;
  const { entriesRead } = readOptions(call, false);
  const stream = existingStream(call);
  const group = existingGroup(call, stream);
  if (call.argv.length > FIRST_OPTION + 2) throw subcommandSyntaxError(call);
  group.lastId = isSymbol(idText, '$') ? stream.lastId : idOrExtremeArgument(idText);
  group.entriesRead = entriesRead;
  new OpenGroup(call, key, stream, group).report?.({ step: 'position' }, null, group.lastId);
  announceBookkeeping(call, key, 'xgroup-setid');
  return OK;
}

function destroy(call: Call): Reply {
  const [, , key, name] = call.argv;
  const stream = existingStream(call);
  const group = stream.group(name);
  if (group === null) return 0;
  stream.deleteGroup(group);
  announceBookkeeping(call, key, 'xgroup-destroy');
  // Its blocked consumers have to be told.
  call.server.blocking.signalReady(call.db.id, key, 'stream');
  return 1;
}

function createConsumer(call: Call): Reply {
  const [, , key, , name] = call.argv;
  const stream = existingStream(call);
  const open = new OpenGroup(call, key, stream, existingGroup(call, stream));
  return open.createConsumer(name) === null ? 0 : 1;
}

function deleteConsumer(call: Call): Reply {
  const [, , key, , name] = call.argv;
  const group = existingGroup(call, existingStream(call));
  const consumer = group.consumers.get(name);
  if (consumer === null) return 0;
  const { size } = consumer.pending;
  group.deleteConsumer(consumer);
  announceBookkeeping(call, key, 'xgroup-delconsumer');
  return size;
}

export const STREAM_GROUP_HANDLERS: Handlers = {
  'xgroup|create': create,
  'xgroup|setid': setId,
  'xgroup|destroy': destroy,
  'xgroup|createconsumer': createConsumer,
  'xgroup|delconsumer': deleteConsumer,
  'xgroup|help': catalogHelp,
};
