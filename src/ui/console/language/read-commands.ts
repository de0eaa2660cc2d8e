import { type Doubt, doubtsIn, gluedReplyIn } from './doubts';

/** A command found in pasted, opened or edited text. */
export interface FoundCommand {
  text: string;
  /** Where it starts. Both count from 0. */
  row: number;
  column: number;
  prompted: boolean;
  doubts: Doubt[];
}

export const MOST_COMMANDS_AT_ONCE = 1000;
export const LONGEST_INPUT = 1_000_000;

const LINE_BREAK = /\r\n?|\n/;
const COLOUR_CODE = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]*[mK]`, 'g');

const PROMPT_END = String.raw`(?:\[\d+\])?(?:\((?:TX|subscribed mode)\))?(?:[>＞]|&gt;)`;
/** Copying from a web page can lose the line breaks, and leave one of these in the middle of a line. */
const INNER_PROMPT = new RegExp(String.raw`(?:127\.0\.0\.1|localhost):\d+${PROMPT_END}`, 'g');
const PROMPTS = [
  String.raw`(?:redis(?:-cli)? ?|valkey ?|not connected)?(?:[\w.-]+:\d+)?${PROMPT_END}`,
  // Some sites drop the ">".
  String.raw`\d+\.\d+\.\d+\.\d+:\d+(?:\[\d+\])?(?= ?[a-z]{3,}\b)`,
];
const PROMPT = new RegExp(String.raw`^\s*(?:${PROMPTS.join('|')})`, 'i');
const COMMENT = /^(?:#|\/\/|--|```|~~~)/;
const SHELL_LINE = /^(?:[$%] ?)?(?:\.\/)?redis-cli(?: -\w(?: [\w.]+)?| --\w+)*$/;
const REPLY =
  /^(?:(?:OK|QUEUED|PONG)$|\((?:integer|nil|error|empty|double|true|false|[\d.]+s)\b|\d+[)#~] |"[^"]*"$)/;

/**
 * The commands in a script or a transcript. If any line starts with a prompt, the lines without one are replies
 * and prose. Otherwise only blank lines, comments and what is plainly a reply are left out.
 */
export function readCommands(text: string): FoundCommand[] {
  const lines = withoutColours(text).split(LINE_BREAK);
  if (lines.some((line) => PROMPT.test(line)))
    return lines.flatMap((_, row) => commandsAtPrompts(lines, row));
  return lines.flatMap((line, row) => {
    const trimmed = line.trim();
    const isCommand = saysSomething(trimmed) && !REPLY.test(trimmed) && !SHELL_LINE.test(trimmed);
    const column = line.indexOf(trimmed);
    return isCommand ? [{ text: trimmed, row, column, prompted: false, doubts: doubtsIn(trimmed) }] : [];
  });
}

/** A terminal's log keeps the codes that coloured it. */
export function withoutColours(text: string): string {
  return text.replace(COLOUR_CODE, '');
}

/** How much of a line its prompt takes up. */
export function promptLength(line: string): number {
  return PROMPT.exec(line)?.[0].length ?? 0;
}

function commandsAtPrompts(lines: readonly string[], row: number): FoundCommand[] {
  const line = lines[row];
  const first = promptLength(line);
  if (first === 0) return [];
  const nextLine = lines.at(row + 1) ?? '';
  const replyFollows = nextLine.trim() !== '' && !PROMPT.test(nextLine);
  // Where the reply has a line of its own, no line breaks were lost, and an address is only an argument.
  const inner = [...line.matchAll(INNER_PROMPT)].filter(({ index }) => index >= first);
  const innerPrompts = replyFollows && REPLY.test(nextLine.trim()) ? [] : inner;
  const starts = [first, ...innerPrompts.map((match) => match.index + match[0].length)];

  return starts.flatMap((start, number) => {
    const piece = line.slice(start, innerPrompts.at(number)?.index);
    const text = piece.trim();
    if (!saysSomething(text)) return [];
    const glued = number < innerPrompts.length || !replyFollows ? gluedReplyIn(text) : null;
    const doubts = glued ? [...doubtsIn(text.slice(0, glued.start)), glued] : doubtsIn(text);
    return [{ text, row, column: start + piece.indexOf(text), prompted: true, doubts }];
  });
}

function saysSomething(trimmed: string): boolean {
  return trimmed !== '' && !COMMENT.test(trimmed);
}
