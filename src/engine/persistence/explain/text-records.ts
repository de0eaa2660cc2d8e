import { bytesFromArray } from '../../base/bytes';
import { CommandReader } from '../aof/command-reader';
import { type Dissect, excerpt, type Role } from './record';

const [NEWLINE, HASH] = [...'\n#'].map((character) => character.charCodeAt(0));
const MANIFEST_LINE = /^(file (.+) )(seq (\d+) )(type (\w)\r?\n)$/;
const MANIFEST_ROLES: Role[] = ['part-name', 'part-sequence', 'part-type'];
const LONGEST_MANIFEST_LINE = 1024;

/** 0 if the line has no end. */
function endOfLine(bytes: Uint8Array, start: number): number {
  return bytes.indexOf(NEWLINE, start) + 1;
}

const dissectAnnotation: Dissect = (bytes, start, hear) => {
  const end = endOfLine(bytes, start);
  if (end === 0) return null;
  hear('annotation', 'text', end, () => excerpt(bytes, start, end).trim());
  return end;
};

export const dissectCommand: Dissect = (bytes, start, hear) => {
  if (bytes[start] === HASH) return dissectAnnotation(bytes, start, hear);
  const argv = new CommandReader(bytes, start).next();
  if (typeof argv === 'string') return null;
  let at = endOfLine(bytes, start);
  hear('argument-count', 'text', at, () => argv.length);
  for (const [index, argument] of argv.entries()) {
    const role = index === 0 ? 'command' : 'argument';
    at = endOfLine(bytes, at);
    hear(role, 'length-prefix', at, () => argument.length);
    at += argument.length + '\r\n'.length;
    hear(role, 'text', at, () => argument);
  }
  return at;
};

export const dissectManifestLine: Dissect = (bytes, start, hear) => {
  if (bytes[start] === HASH) return dissectAnnotation(bytes, start, hear);
  const end = Math.min(endOfLine(bytes, start), start + LONGEST_MANIFEST_LINE);
  const match = end === 0 ? null : MANIFEST_LINE.exec(bytesFromArray(bytes, start, end));
  if (match === null) return null;
  let at = start;
  for (const [index, role] of MANIFEST_ROLES.entries()) {
    at += match[2 * index + 1].length;
    hear(role, 'text', at, () => match[2 * index + 2]);
  }
  return at;
};
