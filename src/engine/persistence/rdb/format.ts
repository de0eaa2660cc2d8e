/** The version that Redis 7.0 writes. It reads every earlier one too. */
export const RDB_VERSION = 10;
export const MAGIC = 'REDIS';
export const CHECKSUM_BYTES = 8;
export const FIRST_VERSION_WITH_CHECKSUM = 5;

/** The byte before a value: its type and how it is laid out. Those marked old are read but never written. */
export const TYPE = {
  string: 0,
  oldLinkedList: 1,
  set: 2,
  oldZset: 3,
  hash: 4,
  zset: 5,
  oldModule: 6,
  module: 7,
  oldHashZipmap: 9,
  oldListZiplist: 10,
  setIntset: 11,
  oldZsetZiplist: 12,
  oldHashZiplist: 13,
  oldQuicklist: 14,
  oldStream: 15,
  hashListpack: 16,
  zsetListpack: 17,
  quicklist: 18,
  stream: 19,
} as const;

/** In a file, these stand where a type could, and announce something other than a key. */
export const OPCODE = {
  functionLibrary: 245,
  moduleData: 247,
  idleSeconds: 248,
  frequency: 249,
  auxiliaryField: 250,
  tableSizes: 251,
  deadlineInMs: 252,
  deadlineInSeconds: 253,
  selectDatabase: 254,
  end: 255,
} as const;

/**
 * The first byte of a length:
 *
 *     00xxxxxx            up to 63
 *     01xxxxxx xxxxxxxx   up to 16,383
 *     10000000, 10000001  4 or 8 bytes follow, highest first
 *     110000xx            no length, but a string that is an integer of 1, 2 or 4 bytes, or is compressed
 */
export const LENGTH_14_BIT = 0b0100_0000;
export const LENGTH_32_BIT = 0b1000_0000;
export const LENGTH_64_BIT = 0b1000_0001;
export const INTEGER_STRING = 0b1100_0000;
export const COMPRESSED_STRING = 0b1100_0011;

/** Bytes that cannot be loaded. */
export class RdbError extends Error {
  constructor(
    readonly reason: string,
    /** Where in the input the reader stood. */
    readonly offset: number,
  ) {
    super(`${reason} (at byte ${offset})`);
  }
}

/** The input ends where more must follow. */
export class RdbCutOff extends RdbError {}

/** The bytes may be sound, but what they hold would not fit into this host. */
export class RdbTooLarge extends RdbError {}
