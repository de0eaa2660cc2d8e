import { mapReply, type Reply, setReply, status } from '../../protocol/reply';
import { categoriesOf } from '../categories';
import type { CommandDeclaration, CommandFlag } from '../declaration';
import { type KeySpec, keySpecsOf, legacyKeyRangeOf } from '../key-specs';

/** The flags that COMMAND INFO reports, in its order. The others are the server's own business. */
const REPORTED_FLAGS: readonly (CommandFlag | 'movablekeys')[] = [
  'write',
  'readonly',
  'denyoom',
  'admin',
  'pubsub',
  'noscript',
  'blocking',
  'loading',
  'stale',
  'skip_monitor',
  'skip_slowlog',
  'asking',
  'fast',
  'no_auth',
  'no_mandatory_keys',
  'no_async_loading',
  'no_multi',
  'movablekeys',
  'allow_busy',
];

export function flagsReply(flags: readonly string[]): Reply {
  return setReply(flags.map(status));
}

/** One command's entry in COMMAND INFO. */
export function infoReply(command: CommandDeclaration, subcommands: readonly CommandDeclaration[]): Reply {
  const { first, last, step, movable } = legacyKeyRangeOf(command);
  return [
    command.name,
    command.arity,
    flagsReply(
      REPORTED_FLAGS.filter((flag) => (flag === 'movablekeys' ? movable : command.flags.includes(flag))),
    ),
    first,
    last,
    step,
    flagsReply(categoriesOf(command).map((category) => `@${category}`)),
    setReply(command.tips ?? []),
    setReply(keySpecsOf(command).map(keySpecReply)),
    subcommands.length === 0 ? setReply([]) : subcommands.map((subcommand) => infoReply(subcommand, [])),
  ];
}

function keySpecReply(spec: KeySpec): Reply {
  return mapReply([
    'flags',
    flagsReply(spec.flags),
    'begin_search',
    beginSearch(spec),
    'find_keys',
    findKeys(spec),
  ]);
}

function beginSearch(spec: KeySpec): Reply {
  if (spec.kind === 'unknown') return searchStep('unknown', {});
  if (spec.kind === 'counted' || spec.keyword === undefined)
    return searchStep('index', { index: spec.index });
  return searchStep('keyword', { keyword: spec.keyword, startfrom: spec.index });
}

function findKeys(spec: KeySpec): Reply {
  if (spec.kind === 'unknown') return searchStep('unknown', {});
  if (spec.kind === 'counted') return searchStep('keynum', { keynumidx: 0, firstkey: 1, keystep: 1 });
  return searchStep('range', { lastkey: spec.last, keystep: spec.step, limit: spec.firstHalf ? 2 : 0 });
}

function searchStep(type: string, spec: Record<string, string | number>): Reply {
  return mapReply(['type', type, 'spec', mapReply(Object.entries(spec).flat())]);
}
