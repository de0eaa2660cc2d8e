import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, bytesToArray } from '../base/bytes';

export function sha1Hex(bytes: Bytes): string {
  return bytesToHex(sha1(bytesToArray(bytes)));
}
