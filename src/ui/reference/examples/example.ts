import { bytesFromText } from '../../../engine/base/bytes';
import { splitArguments } from '../../../engine/protocol/split-arguments';
import type { Action } from '../../../engine/world/action';

/** By command name, lines to run on an empty Redis. One that starts with `2> ` is a second client's. */
export type Examples = Readonly<Record<string, readonly string[]>>;

export interface ExampleLine {
  line: string;
  action: Extract<Action, { kind: 'command' }>;
}

export function readExample(lines: readonly string[]): ExampleLine[] {
  return lines.map((written) => {
    const line = written.replace(/^2> /, '');
    const argv = splitArguments(bytesFromText(line))!;
    return { line, action: { kind: 'command', argv, client: line === written ? 1 : 2 } };
  });
}
