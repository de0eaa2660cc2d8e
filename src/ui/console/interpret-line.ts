import { type Bytes, bytesFromText } from '../../engine/base/bytes';
import { splitArguments } from '../../engine/protocol/split-arguments';

export type InterpretedLine =
  | { kind: 'empty' }
  | { kind: 'clear' }
  | { kind: 'help'; topic: string }
  | { kind: 'invalid-line' }
  | { kind: 'command'; argv: Bytes[] };

/** Sorts a typed line into what redis-cli handles by itself and what it sends to the server. */
export function interpretLine(line: string): InterpretedLine {
  const argv = splitArguments(bytesFromText(line));
  if (argv === null) return { kind: 'invalid-line' };
  if (argv.length === 0) return { kind: 'empty' };
  const name = argv[0].toLowerCase();
  if (name === 'clear' && argv.length === 1) return { kind: 'clear' };
  if (name === 'help' || name === '?')
    return { kind: 'help', topic: splitArguments(line)!.slice(1).join(' ') };
  return { kind: 'command', argv };
}
