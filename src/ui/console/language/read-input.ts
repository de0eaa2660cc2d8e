import {
  type FoundCommand,
  LONGEST_INPUT,
  MOST_COMMANDS_AT_ONCE,
  readCommands,
  withoutColours,
} from './read-commands';

/** Why some input was turned away. Nothing of it was run or kept. */
export type Refusal =
  { reason: 'too-long' | 'not-text' | 'no-commands' } | { reason: 'too-many-commands'; count: number };

export function refusalOfText(text: string): Refusal | null {
  if (text.length > LONGEST_INPUT) return { reason: 'too-long' };
  return text.includes('\0') ? { reason: 'not-text' } : null;
}

export function refusalOfCommands({ length }: readonly FoundCommand[]): Refusal | null {
  if (length === 0) return { reason: 'no-commands' };
  return length > MOST_COMMANDS_AT_ONCE ? { reason: 'too-many-commands', count: length } : null;
}

/** The commands to run for pasted text. */
export function readInput(text: string): FoundCommand[] | Refusal {
  const refusal = refusalOfText(text);
  if (refusal) return refusal;
  const commands = readCommands(text);
  return refusalOfCommands(commands) ?? commands;
}

/** A file's text, without its byte-order mark. */
export async function readTextFile(file: Blob): Promise<string | Refusal> {
  if (file.size > LONGEST_INPUT) return { reason: 'too-long' };
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
    return refusalOfText(text) ?? withoutColours(text);
  } catch {
    return { reason: 'not-text' };
  }
}
