import type { Bytes } from '../../base/bytes';
import { fail } from '../../base/errors';
import { globMatches } from '../../base/glob';
import { parseInt64 } from '../../base/integers';
import { integerInRange, keyword } from '../../commands/arguments';
import { cannot } from '../../commands/unavailable';
import { mapReply, OK, type Reply } from '../../protocol/reply';
import type { Call } from '../../server/call';
import { emitAbout } from '../events';
import type { Group } from '../group';
import { saveState } from '../saved-state';
import type { Sentinel } from '../sentinel';
import { CANNOT_RESOLVE, CANNOT_RUN_SCRIPTS } from '../statements';
import { groupNamed, saveAndReply, type SentinelHandlers } from './handler';

const NUMBERS = {
  'down-after-milliseconds': ['downAfterMs', 1],
  'failover-timeout': ['failoverTimeoutMs', 1],
  'parallel-syncs': ['parallelSyncs', 1],
  quorum: ['quorum', 1],
  'master-reboot-down-after-period': ['rebootDownAfterMs', 0],
} as const satisfies Record<string, [field: keyof Group, least: number]>;

function isKeyOf<Table extends object>(table: Table, name: string): name is string & keyof Table {
  return Object.hasOwn(table, name);
}

function invalidArgument(subcommand: string, option: Bytes, value: Bytes): never {
  fail(`ERR Invalid argument '${value}' for SENTINEL ${subcommand} '${option}'`);
}

function unknownOption(subcommand: string, option: Bytes): never {
  fail(`ERR Unknown option or number of arguments for SENTINEL ${subcommand} '${option}'`);
}

function atLeast(least: number, subcommand: string, option: Bytes, value: Bytes): number {
  const number = parseInt64(value);
  return number === null || number < least ? invalidArgument(subcommand, option, value) : Number(number);
}

/** It changes this Sentinel alone. The options before a bad one stay set. */
function set(sentinel: Sentinel, { argv }: Call): Reply {
  const group = groupNamed(sentinel, argv[2]);
  const rest = argv.slice(3);
  try {
    while (rest.length > 0) {
      const option = rest.shift()!;
      const count = keyword(option) === 'rename-command' ? 2 : 1;
      if (rest.length < count) unknownOption('SET', option);
      const values = rest.splice(0, count);
      setOption(group, option, values);
      const setting = `${option} ${keyword(option) === 'auth-pass' ? '******' : values.join(' ')}`;
      emitAbout(group.master, '+set', setting, { setting });
    }
  } catch (error) {
    saveState(sentinel);
    throw error;
  }
  return saveAndReply(sentinel);
}

function setOption(group: Group, option: Bytes, [value, newName]: readonly Bytes[]): void {
  const name = keyword(option);
  if (isKeyOf(NUMBERS, name)) {
    const [field, least] = NUMBERS[name];
    group[field] = atLeast(least, 'SET', option, value);
  } else if (name === 'auth-user' || name === 'auth-pass') {
    group[name === 'auth-user' ? 'authUser' : 'authPass'] = value === '' ? null : value;
    for (const node of [group.master, ...group.replicas]) node.disconnect();
  } else if (name === 'rename-command') {
    if (value === '' || newName === '') invalidArgument('SET', option, '');
    if (keyword(value) === keyword(newName)) group.renamedCommands.delete(keyword(value));
    else group.renamedCommands.set(keyword(value), newName);
  } else if (name === 'notification-script' || name === 'client-reconfig-script') {
    refuseScript(group.sentinel);
  } else {
    unknownOption('SET', option);
  }
}

function refuseScript({ deniesScriptChanges }: Sentinel): never {
  if (!deniesScriptChanges) fail(cannot(CANNOT_RUN_SCRIPTS));
  fail(
    'ERR Reconfiguration of scripts path is denied for security reasons. Check the deny-scripts-reconfig ' +
      'configuration directive in your Sentinel configuration',
  );
}

function config(sentinel: Sentinel, { argv }: Call): Reply {
  const action = keyword(argv[2]);
  if (action === 'set' && argv.length === 5) return configSet(sentinel, argv[3], argv[4]);
  if (action !== 'get' || argv.length !== 4) {
    fail('ERR Only SENTINEL CONFIG GET <option> / SET <option> <value> are supported.');
  }
  const matching = Object.entries(sentinel.options).filter(([name]) => globMatches(argv[3], name, true));
  return mapReply(matching.flat());
}

function configSet(sentinel: Sentinel, option: Bytes, value: Bytes): Reply {
  const { options, groups } = sentinel;
  const name = keyword(option);
  if (!isKeyOf(options, name)) fail(`ERR Invalid argument '${option}' to SENTINEL CONFIG SET`);
  const invalid = `ERR Invalid value '${value}' to SENTINEL CONFIG SET '${option}'`;
  const isSwitch = name.endsWith('hostnames');
  if (isSwitch && !['yes', 'no'].includes(keyword(value))) fail(invalid);
  if (name === 'announce-port') integerInRange(value, 0, 65_535, invalid);
  if (name === 'resolve-hostnames' && keyword(value) === 'yes') fail(cannot(CANNOT_RESOLVE));

  options[name] = isSwitch ? keyword(value) : value;
  if (name === 'sentinel-user' || name === 'sentinel-pass') {
    for (const peer of [...groups.values()].flatMap(({ peers }) => peers)) peer.disconnect();
  }
  return saveAndReply(sentinel);
}

function debug({ timings }: Sentinel, { argv }: Call): Reply {
  if (argv.length === 2) {
    return mapReply(Object.entries(timings).flatMap(([name, ms]) => [name.toUpperCase(), String(ms)]));
  }
  for (let position = 2; position < argv.length; position += 2) {
    const option = argv[position];
    const name = keyword(option);
    if (!isKeyOf(timings, name) || position + 1 === argv.length) unknownOption('DEBUG', option);
    timings[name] = atLeast(1, 'DEBUG', option, argv[position + 1]);
  }
  return OK;
}

export const SETTING_HANDLERS: SentinelHandlers = {
  'sentinel|config': config,
  'sentinel|debug': debug,
  'sentinel|set': set,
};
