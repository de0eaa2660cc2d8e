export type DoubtKind =
  'curly-quotes' | 'odd-space' | 'invisible' | 'dash' | 'comment' | 'semicolon' | 'glued-reply';

/** Part of a line that Redis would take literally, and that its writer probably did not mean. */
export interface Doubt {
  kind: DoubtKind;
  start: number;
  end: number;
  replacement: string;
}

/** Unclosed quotes make the search quadratic, and a line this long is a program's output anyway. */
const LONGEST_DOUBTED_LINE = 10_000;

/** A line is cut into these, the first that fits. In a pattern, `\s` covers the wide and no-break spaces too. */
const PIECE = new RegExp(
  [
    /(?<quoted>[^\s"'“”‘’]*(?:"(?:\\.|[^"\\])*"|'(?:\\'|[^'])*')(?=\s|;?$))/,
    /(?<double>[“”„＂].*?[“”＂](?=\s|;?$)|[“”"].*?[“”"](?=\s|;?$))/,
    /(?<single>[‘’＇].*?[‘’＇](?=\s|;?$)|[‘’'].*?[‘’'](?=\s|;?$))/,
    /(?<space>\s+)/,
    /\S+/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

/** `#fff` and `#1` are common arguments, so `#` starts a comment only alone or before text that is not ASCII. */
const COMMENT_START = /^(?:\/\/|--$|#+(?:$|[^ -~]))/;
const INVISIBLE = /[\u200b\u2060\u00ad]/g;

export function doubtsIn(line: string): Doubt[] {
  if (line.length > LONGEST_DOUBTED_LINE) return [];
  const doubts: Doubt[] = [];
  let previous = { text: '', end: 0 };
  let previousIsBare = false;
  for (const { 0: text, index: start, groups = {} } of line.matchAll(PIECE)) {
    const end = start + text.length;
    const doubt = (kind: DoubtKind, replacement: string): number =>
      doubts.push({ kind, start, end, replacement });
    if (groups.space) {
      if (/[^ \t]/.test(text)) doubt('odd-space', ' ');
      continue;
    }
    // SORT's `GET #` means the element itself.
    if (previous.text !== '' && COMMENT_START.test(text) && !(text === '#' && /^get$/i.test(previous.text))) {
      const comment: Doubt = { kind: 'comment', start: previous.end, end: line.length, replacement: '' };
      return [...doubtsIn(line.slice(0, previous.end)), comment];
    }
    previousIsBare = !groups.quoted && !groups.double && !groups.single;
    if (groups.double && /^[^"]|[^"]$/.test(text)) doubt('curly-quotes', straightened(text, '"'));
    else if (groups.single && /^[^']|[^']$/.test(text)) doubt('curly-quotes', straightened(text, "'"));
    else if (previousIsBare && /^[–—−－](?:\d+|inf)$/.test(text)) doubt('dash', `-${text.slice(1)}`);
    else if (previousIsBare && text.search(INVISIBLE) >= 0) doubt('invisible', text.replace(INVISIBLE, ''));
    previous = { text, end };
  }
  if (previousIsBare && /[;；]$/.test(previous.text) && (doubts.at(-1)?.end ?? 0) < previous.end) {
    doubts.push({ kind: 'semicolon', start: previous.end - 1, end: previous.end, replacement: '' });
  }
  return doubts;
}

/** Whatever curled the outer quotes also curled the pairs inside them, in JSON or Lua. */
function straightened(curly: string, mark: '"' | "'"): string {
  const inside = curly
    .slice(1, -1)
    .replace(/‘([^‘’]*)’/g, "'$1'")
    .replace(/“([^“”]*)”/g, '"$1"');
  return mark + inside.replace(/\\.|["']/g, (found) => (found === mark ? `\\${mark}` : found)) + mark;
}

const GLUED_REPLY = /(?<=\S)(?:\((?:integer|nil|error|empty)\b|1\) ["(\d]|(?:OK|QUEUED|PONG)$|"[^"]*"$)/g;

/** A reply that follows its command with nothing between them, as in `get name"Ada"`. */
export function gluedReplyIn(line: string): Doubt | null {
  if (line.length > LONGEST_DOUBTED_LINE) return null;
  const isOutsideQuotes = (index: number): boolean => line.slice(0, index).split('"').length % 2 === 1;
  const found = [...line.matchAll(GLUED_REPLY)].find(({ index }) => isOutsideQuotes(index));
  return found ? { kind: 'glued-reply', start: found.index, end: line.length, replacement: '' } : null;
}

/** The line as its writer probably meant it. */
export function fixed({ text, doubts }: { text: string; doubts: readonly Doubt[] }): string {
  return doubts
    .reduceRight(
      (line, { start, end, replacement }) => line.slice(0, start) + replacement + line.slice(end),
      text,
    )
    .trim();
}
