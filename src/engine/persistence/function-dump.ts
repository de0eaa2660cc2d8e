import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import { keyword } from '../commands/arguments';
import { OK, type Reply } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { OPCODE, RdbError } from './rdb/format';
import type { LoadMode } from './rdb/load';
import { createPayload, openPayload } from './rdb/payload';
import type { RdbReader } from './rdb/reader';
import { writeLibraries } from './rdb/save';

const MODE_OF_POLICY = new Map<string, LoadMode>([
  ['append', 'add'],
  ['replace', 'merge'],
  ['flush', 'replace'],
]);

function dump({ server }: Call): Reply {
  return createPayload(server, (writer) => writeLibraries(writer, server));
}

function readLibraries(reader: RdbReader): Bytes[] {
  const codes: Bytes[] = [];
  try {
    while (reader.remaining > 0) {
      if (reader.byte() !== OPCODE.functionLibrary) fail('ERR given type is not a function');
      codes.push(reader.string());
    }
  } catch (error) {
    if (error instanceof RdbError) fail('ERR Failed loading library payload');
    throw error;
  }
  return codes;
}

function restore(call: Call): Reply {
  const { argv, server } = call;
  if (argv.length > 4) {
    fail(`ERR unknown subcommand or wrong number of arguments for '${argv[1]}'. Try FUNCTION HELP.`);
  }
  const mode =
    MODE_OF_POLICY.get(keyword(argv[3] ?? 'append')) ??
    fail('ERR Wrong restore policy given, value should be either FLUSH, APPEND or REPLACE.');
  const reader = openPayload(server, argv[2]) ?? fail('ERR DUMP payload version or checksum are wrong');
  server.snapshots.libraries.restore(readLibraries(reader), mode);
  call.changes++;
  return OK;
}

export const FUNCTION_DUMP_HANDLERS: Handlers = { 'function|dump': dump, 'function|restore': restore };
