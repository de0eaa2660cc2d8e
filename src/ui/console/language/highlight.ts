import { acceptsArgumentCount, isSubcommand } from '../../../engine/catalog/commands';
import { keysOf } from '../../../engine/catalog/keys';
import { scanWords } from '../../../engine/protocol/split-arguments';
import { commandOf, LONGEST_ANALYSED_LINE } from './analyze-line';
import { promptLength, readCommands } from './read-commands';

export type Role = 'comment' | 'keyword' | 'key' | 'option' | 'number' | 'string' | 'plain';

/** Where each stretch of a line starts, and what it is. */
export function highlight(line: string): { start: number; role: Role }[] {
  if (line.length > LONGEST_ANALYSED_LINE) return [{ start: 0, role: 'plain' }];
  if (readCommands(line).length === 0) return [{ start: 0, role: 'comment' }];
  const offset = promptLength(line);
  const words = scanWords(line.slice(offset));
  const argv = words.map(({ value }) => value);
  const command = commandOf(argv);
  const keys = command && acceptsArgumentCount(command, argv.length) ? keysOf(command, argv) : [];
  const options = new Set(command?.grammar?.match(/\b[A-Z][A-Z_-]+\b/g));

  function roleOf(index: number): Role {
    const { value, end } = words[index];
    if (command && index < (isSubcommand(command) ? 2 : 1)) return 'keyword';
    if (keys.some(({ position }) => position === index)) return 'key';
    if (`"'`.includes(line[offset + end - 1])) return 'string';
    if (options.has(value.toUpperCase())) return 'option';
    return /^[-+(]?(\d+(\.\d+)?|inf)$/.test(value) ? 'number' : 'plain';
  }

  const stretches = words.map(({ start }, index) => ({ start: offset + start, role: roleOf(index) }));
  return stretches.at(0)?.start === 0 ? stretches : [{ start: 0, role: 'comment' }, ...stretches];
}
