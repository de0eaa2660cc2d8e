import { expect, test } from 'vitest';
import { loadScriptingFromDisk } from '../../../tools/lua-wasm';
import { commandCalledBy, COMMANDS, KNOWN_COMMANDS, subcommandsOf } from '../../engine/catalog/commands';
import { isErrorReply } from '../../engine/protocol/reply';
import { World } from '../../engine/world/world';
import { diagnoseLine } from '../console/language/diagnose';
import { doubtsIn } from '../console/language/doubts';
import { exampleOf } from './examples';
import { commandOfSlug, searchCommands, slugOf } from './search';

await loadScriptingFromDisk();

const WITH_EXAMPLES = COMMANDS.filter((command) => exampleOf(command).length > 0);

test('every data command has an example, but MIGRATE, which needs a second server', () => {
  const notData = ['server', 'connection', 'cluster', 'scripting'];
  const lacking = COMMANDS.filter(
    (command) =>
      !notData.includes(command.group) &&
      !command.internal &&
      !command.name.endsWith('|help') &&
      subcommandsOf(command).length === 0 &&
      !WITH_EXAMPLES.includes(command),
  );
  expect(lacking.map(({ name }) => name)).toEqual(['migrate']);
});

test.each(WITH_EXAMPLES)(
  'the example of $name calls it, and every line gets a reply that is no error',
  (command) => {
    const world = new World({ seed: 305 });
    const example = exampleOf(command);
    const replies = example.flatMap(({ action }) =>
      world.perform(action).deliveries.map(({ reply }) => reply),
    );
    expect(example.map(({ action }) => commandCalledBy(action.argv))).toContain(command);
    expect(replies.flat().filter(isErrorReply)).toEqual([]);
    expect(replies.length).toBeGreaterThanOrEqual(example.length);
    expect(example.flatMap(({ line }) => diagnoseLine(line, 'en') ?? doubtsIn(line))).toEqual([]);
  },
);

test('search puts names first, and reads options and both languages', () => {
  const names = (query: string) => searchCommands(query).map(({ name }) => name);
  expect(names('')).toHaveLength(KNOWN_COMMANDS.length);
  expect(names(' Set ').slice(0, 2)).toEqual(['set', 'setex']);
  expect(names('config  get')[0]).toBe('config|get');
  expect(names('keepttl')).toEqual(['set']);
  expect(names('有序集合 随机')).toEqual(['zrandmember']);
  expect(names('ｚｒａｎｋ')[0]).toBe('zrank');
});

test('every command has an address of its own', () => {
  expect(COMMANDS.map((command) => commandOfSlug(slugOf(command).toUpperCase()))).toEqual(COMMANDS);
});
