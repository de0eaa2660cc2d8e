import { type Bytes, bytesFromArray, bytesToArray } from '../../base/bytes';
import type { Server } from '../../server/server';
import { endsInItsChecksum } from './crc64';
import { CHECKSUM_BYTES, RDB_VERSION } from './format';
import { RdbReader } from './reader';
import { RdbWriter } from './writer';

// What DUMP and FUNCTION DUMP answer: a piece of RDB, its version in two bytes, and a checksum of both.

const VERSION_BYTES = 2;

export function createPayload(server: Server, write: (writer: RdbWriter) => void): Bytes {
  const writer = new RdbWriter(server.settings.rdbcompression);
  write(writer);
  writer.integer(RDB_VERSION, VERSION_BYTES);
  writer.checksum();
  return bytesFromArray(writer.toBytes());
}

/** A reader of the piece of RDB, or null if the version is a later one or the checksum is wrong. */
export function openPayload(server: Server, payload: Bytes): RdbReader | null {
  const bytes = bytesToArray(payload);
  const end = bytes.length - VERSION_BYTES - CHECKSUM_BYTES;
  if (end < 0 || (bytes[end] | (bytes[end + 1] << 8)) > RDB_VERSION) return null;
  if (server.snapshots.checksChecksums && !endsInItsChecksum(bytes)) return null;
  return new RdbReader(bytes.subarray(0, end), server.host.capacityBytes - server.keyspace.memory.dataBytes);
}
