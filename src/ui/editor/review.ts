import { diagnoseLine, type Problem } from '../console/language/diagnose';
import { diagnoseLua, type Given } from '../console/language/diagnose-lua';
import { fixed } from '../console/language/doubts';
import { INPUT_MESSAGES } from '../console/language/input-messages';
import { type FoundCommand, MOST_COMMANDS_AT_ONCE, readCommands } from '../console/language/read-commands';
import type { Language } from '../i18n';

/** What the editor has to say about its text. Lines end in `\n` there, and spans count from the text's start. */
export interface Review {
  problems: Problem[];
  /** The first thing that a click could fix, and its line, counted from 1. */
  doubt: { line: number; message: string } | null;
  /** For a transcript, the lines that are not run, counted from 1. */
  skippedLines: number[] | null;
}

/** A keystroke changes one line, so the verdicts on the others are kept from the review before. */
let lastVerdicts = new Map<string, Problem | null>();

export function reviewCommands(text: string, language: Language): Review {
  const { causes } = INPUT_MESSAGES[language];
  const lines = text.split('\n');
  const starts = [0];
  for (const line of lines) starts.push(starts[starts.length - 1] + line.length + 1);
  const commands = readCommands(text);

  const verdicts: typeof lastVerdicts = new Map();
  const diagnose = (line: string): Problem | null => {
    const key = `${language} ${line}`;
    verdicts.set(key, lastVerdicts.has(key) ? lastVerdicts.get(key)! : diagnoseLine(line, language));
    return verdicts.get(key)!;
  };

  const problems = commands.slice(0, MOST_COMMANDS_AT_ONCE).flatMap((command) => {
    const found: Problem[] = command.doubts.map(({ kind, start, end }) => {
      return { start, end, severity: 'warning', message: causes[kind] };
    });
    // Whatever else seems wrong with a doubtful line is most likely an effect of that.
    const fault = found.length === 0 ? diagnose(command.text) : null;
    const offset = starts[command.row] + command.column;
    return (fault ? [fault] : found).map((each) => ({
      ...each,
      start: each.start + offset,
      end: each.end + offset,
    }));
  });

  lastVerdicts = verdicts;

  const doubtful = commands.find(({ doubts }) => doubts.length > 0);
  const commandRows = new Set(commands.map(({ row }) => row));
  return {
    problems,
    doubt: doubtful ? { line: doubtful.row + 1, message: causes[doubtful.doubts[0].kind] } : null,
    skippedLines: commands.at(0)?.prompted
      ? lines.flatMap((line, row) => (commandRows.has(row) || line === '' ? [] : [row + 1]))
      : null,
  };
}

/** Every command on a line of its own, with no prompt. The rest of a transcript stays, as comments. */
export function tidyCommands(text: string, spell: (command: FoundCommand) => string = fixed): string {
  const commands = readCommands(text);
  const byRow = new Map<number, string[]>();
  for (const command of commands) byRow.set(command.row, [...(byRow.get(command.row) ?? []), spell(command)]);
  const keepsAsIs = (line: string): boolean => !commands.at(0)?.prompted || /^\s*(#|$)/.test(line);
  return text
    .split('\n')
    .flatMap((line, row) => byRow.get(row) ?? (keepsAsIs(line) ? line : `# ${line}`))
    .join('\n');
}

/** Strings and comments come first, so that the marks inside them are passed over. */
const LUA_LEXEME =
  /(?:--)?\[(=*)\[[^]*?\]\1\]|--.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[“”].*?[“”]|[‘’].*?[‘’]|[\u00a0\u3000]/g;

export function tidyLua(source: string): string {
  return source.replace(LUA_LEXEME, (lexeme) => {
    if (lexeme.trim() === '') return ' ';
    if ('“”'.includes(lexeme[0])) return `"${lexeme.slice(1, -1)}"`;
    return '‘’'.includes(lexeme[0]) ? `'${lexeme.slice(1, -1)}'` : lexeme;
  });
}

export function reviewLua(source: string, given: Given, language: Language): Review {
  const odd = [...source.matchAll(LUA_LEXEME)].find(([lexeme]) => tidyLua(lexeme) !== lexeme);
  if (!odd) return { problems: diagnoseLua(source, given, language), doubt: null, skippedLines: null };
  const message = INPUT_MESSAGES[language].oddInLua;
  return {
    problems: [{ start: odd.index, end: odd.index + odd[0].length, severity: 'error', message }],
    doubt: { line: source.slice(0, odd.index).split('\n').length, message },
    skippedLines: null,
  };
}
