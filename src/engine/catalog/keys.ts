import { type Bytes, upToNul } from '../base/bytes';
import { parseInt64 } from '../base/integers';
import type { CommandDeclaration } from './declaration';
import { type KeyFlag, type KeyRange, type KeySpec, keySpecsOf } from './key-specs';

export interface KeyReference {
  /** The key's index in argv. */
  position: number;
  flags: readonly KeyFlag[];
}

type Argv = readonly Bytes[];

const READ: KeyFlag[] = ['RO', 'access'];
const READ_AND_CHANGE: KeyFlag[] = ['RW', 'access', 'update'];
const OVERWRITE: KeyFlag[] = ['OW', 'update'];

/** A shard channel is routed like a key, but is not one. */
export function hasKeys(command: CommandDeclaration): boolean {
  return keySpecsOf(command).some((spec) => !spec.flags.includes('not_key'));
}

/**
 * The keys that a call names, and what it may do to each, as ACL and COMMAND GETKEYS see them. The call must
 * fit the command's arity. If it is malformed in another way, there may be none.
 */
export function keysOf(command: CommandDeclaration, argv: Argv): KeyReference[] {
  if (!hasKeys(command)) return [];
  return keysBySpecs(keySpecsOf(command), argv) ?? keysByOwnRule(command, argv);
}

/** The positions whose hash slot decides which cluster node serves a call: keys and shard channels. */
export function routedPositionsOf(command: CommandDeclaration, argv: Argv): number[] {
  const specs = keySpecsOf(command);
  const keys = specs.every((spec) => spec.kind === 'range' && spec.keyword === undefined)
    ? keysBySpecs(specs, argv)
    : null;
  return (keys ?? keysByOwnRule(command, argv)).map((key) => key.position);
}

/** Null if the specs cannot tell. */
function keysBySpecs(specs: readonly KeySpec[], argv: Argv): KeyReference[] | null {
  const keys: KeyReference[] = [];
  for (const spec of specs) {
    const positions = positionsOf(spec, argv);
    if (positions === null || spec.flags.includes('variable_flags')) return null;
    if (positions.length > 0 && spec.flags.includes('incomplete')) return null;
    for (const position of positions) keys.push({ position, flags: spec.flags });
  }
  return keys;
}

function positionsOf(spec: KeySpec, argv: Argv): number[] | null {
  if (spec.kind === 'unknown') return null;
  if (spec.kind === 'counted') {
    return positionsBetween(spec.index + 1, spec.index + Number(parseInt64(argv[spec.index]) ?? 0), argv);
  }
  const first = spec.keyword === undefined ? spec.index : findKeyword(spec, argv) + 1;
  if (first === 0) return [];
  const end = spec.firstHalf ? first + Math.floor((argv.length - first) / 2) : argv.length;
  return positionsBetween(first, spec.last + (spec.last < 0 ? end : first), argv, spec.step);
}

function findKeyword({ index, keyword }: KeyRange, argv: Argv): number {
  const direction = Math.sign(index);
  let position = index > 0 ? index : argv.length + index;
  for (; position >= 1 && position < argv.length - 1; position += direction) {
    if (tokenAt(argv, position) === keyword) return position;
  }
  return -1;
}

function positionsBetween(first: number, last: number, argv: Argv, step = 1): number[] | null {
  if (last < first || last >= argv.length) return null;
  const positions: number[] = [];
  for (let position = first; position <= last; position += step) positions.push(position);
  return positions;
}

function tokenAt(argv: Argv, position: number): string {
  return upToNul(argv[position] ?? '').toUpperCase();
}

/** The positions of a command's options, from `first` on, stepping over the values that each takes. */
function optionPositions(argv: Argv, first: number, valueCounts: Record<string, number>): number[] {
  const positions: number[] = [];
  for (
    let position = first;
    position < argv.length;
    position += 1 + (valueCounts[tokenAt(argv, position)] ?? 0)
  ) {
    positions.push(position);
  }
  return positions;
}

function withFlags(positions: readonly number[] | null, flags: readonly KeyFlag[]): KeyReference[] {
  return (positions ?? []).map((position) => ({ position, flags }));
}

function keysByOwnRule(command: CommandDeclaration, argv: Argv): KeyReference[] {
  switch (command.name) {
    case 'set': {
      const returnsOldValue = optionPositions(argv, 3, {}).some((at) => tokenAt(argv, at) === 'GET');
      return withFlags([1], returnsOldValue ? READ_AND_CHANGE : OVERWRITE);
    }
    case 'bitfield':
      return withFlags([1], onlyReadsBitfields(argv) ? READ : READ_AND_CHANGE);
    case 'sort_ro':
      return withFlags([1], READ);
    case 'sort': {
      const options = optionPositions(argv, 2, { LIMIT: 2, GET: 1, BY: 1 });
      return [...withFlags([1], READ), ...withFlags(lastDestination(argv, options, ['STORE']), OVERWRITE)];
    }
    case 'georadius':
    case 'georadiusbymember': {
      const options = optionPositions(argv, 5, { STORE: 1, STOREDIST: 1 });
      return withFlags([1, ...lastDestination(argv, options, ['STORE', 'STOREDIST'])], []);
    }
    case 'migrate':
      return withFlags(migratedPositions(argv), ['RW', 'access', 'delete']);
    case 'xread':
    case 'xreadgroup':
      return withFlags(streamPositions(argv), []);
    default:
      return withFlags(looselyCountedPositions(keySpecsOf(command), argv), []);
  }
}

function onlyReadsBitfields(argv: Argv): boolean {
  const valueCounts: Record<string, number> = { GET: 2, OVERFLOW: 1 };
  return optionPositions(argv, 2, valueCounts).every(
    (position) => position + (valueCounts[tokenAt(argv, position)] ?? Infinity) < argv.length,
  );
}

function lastDestination(argv: Argv, options: number[], tokens: string[]): number[] {
  const option = options.findLast((at) => tokens.includes(tokenAt(argv, at)) && at + 1 < argv.length);
  return option === undefined ? [] : [option + 1];
}

function migratedPositions(argv: Argv): number[] | null {
  const list = optionPositions(argv, 6, { AUTH: 1, AUTH2: 2 }).find((at) => tokenAt(argv, at) === 'KEYS');
  if (list === undefined) return [3];
  return argv[3] === '' ? positionsBetween(list + 1, argv.length - 1, argv) : null;
}

function streamPositions(argv: Argv): number[] | null {
  const valueCounts = { BLOCK: 1, COUNT: 1, GROUP: 2, NOACK: 0 };
  const list = optionPositions(argv, 1, valueCounts).find((at) => !(tokenAt(argv, at) in valueCounts));
  if (list === undefined || tokenAt(argv, list) !== 'STREAMS') return null;
  const count = (argv.length - list - 1) / 2;
  return Number.isInteger(count) ? positionsBetween(list + 1, list + count, argv) : null;
}

/** Here Redis reads the count with `atoi`, so `2x` means 2, and lists a destination key last. */
function looselyCountedPositions(specs: readonly KeySpec[], argv: Argv): number[] | null {
  const counted = specs.find((spec) => spec.kind === 'counted');
  if (counted === undefined) return null;
  const count = parseInt(argv[counted.index], 10) || 0;
  const positions = positionsBetween(counted.index + 1, counted.index + count, argv);
  return positions !== null && specs.length > 1 ? [...positions, 1] : positions;
}
