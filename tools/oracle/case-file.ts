import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Bytes, bytesFromText } from '../../src/engine/base/bytes';
import { splitArguments } from '../../src/engine/protocol/split-arguments';

/** The format is described in docs/testing.md. */
export interface CaseFile {
  readonly name: string;
  readonly path: string;
  /** Comments above the first case. */
  readonly preamble: readonly string[];
  readonly cases: readonly Case[];
}

export interface Case {
  readonly title: string;
  /** Comments and blank lines between the title and the first step. */
  readonly notes: string[];
  readonly steps: Step[];
}

export interface Step {
  /** The line as it was written. */
  readonly line: string;
  readonly connection: string;
  readonly mark: Mark | null;
  readonly argv: readonly Bytes[];
  readonly replyLines: string[];
  /** Comments and blank lines between this step and the next. */
  readonly notes: string[];
}

const MARKS = ['unordered', 'unordered-pairs', 'varies', 'raw', 'wait', 'close'] as const;
export type Mark = (typeof MARKS)[number];

export const CASES_DIRECTORY = join(import.meta.dirname, 'cases');
const FIRST_CONNECTION = '1';
export const RESP3_CONNECTION = 'resp3';

const TITLE_PREFIX = '== ';
const CONNECTION = new RegExp(`^(\\d|${RESP3_CONNECTION})$`);

/** A line such as `2 varies> TIME`. No reply starts with a bare word or two and then `>`. */
const STEP = /^((?:[a-z\d][\w-]*(?: [\w-]+)?)?)>(?: (.*))?$/s;

/** Recording replaces these lines, so a command that lacks its prompt must not pass for one. */
const REPLY = /^(?:[-+:"[\]<( ]|\w+[<[]|nil|null|(?:double|boolean|big-number|verbatim|bulk-error) )/;

export function caseFilePaths(): string[] {
  const names = readdirSync(CASES_DIRECTORY).filter((name) => name.endsWith('.txt'));
  return names.sort().map((name) => join(CASES_DIRECTORY, name));
}

export function readCaseFile(path: string): CaseFile {
  return parseCaseFile(path, readFileSync(path, 'utf8'));
}

export function parseCaseFile(path: string, text: string): CaseFile {
  const preamble: string[] = [];
  const cases: Case[] = [];
  for (const [index, line] of text.trimEnd().split(/\r?\n/).entries()) {
    const place = `${path}:${index + 1}`;
    const current = cases.at(-1);
    const step = current?.steps.at(-1);
    if (line.startsWith(TITLE_PREFIX)) {
      cases.push({ title: line.slice(TITLE_PREFIX.length), notes: [], steps: [] });
    } else if (line === '' || line.startsWith('#')) {
      (step?.notes ?? current?.notes ?? preamble).push(line);
    } else if (current === undefined) {
      throw new Error(`${place}: a case starts with a line such as "${TITLE_PREFIX}what it shows"`);
    } else if (STEP.test(line)) {
      current.steps.push(parseStep(line, place));
    } else if (step === undefined || !REPLY.test(line)) {
      throw new Error(`${place}: a command starts with "> "`);
    } else {
      step.replyLines.push(line);
    }
  }
  return { name: basename(path, '.txt'), path, preamble, cases };
}

export function printCaseFile(file: CaseFile): string {
  return `${[...file.preamble, ...file.cases.map(printCase)].join('\n')}\n`;
}

export function printCase({ title, notes, steps }: Case): string {
  const stepLines = steps.flatMap((step) => [step.line, ...step.replyLines, ...step.notes]);
  return [TITLE_PREFIX + title, ...notes, ...stepLines].join('\n');
}

function parseStep(line: string, place: string): Step {
  const [, prompt, command = ''] = STEP.exec(line)!;
  let connection = FIRST_CONNECTION;
  let mark: Mark | null = null;
  for (const word of prompt.split(' ').filter(Boolean)) {
    if (CONNECTION.test(word)) connection = word;
    else if (mark === null && isMark(word)) mark = word;
    else
      throw new Error(
        `${place}: before ">" go a connection (a digit or resp3) and one of ${MARKS.join(', ')}`,
      );
  }

  const argv = splitArguments(bytesFromText(command));
  if (argv === null) throw new Error(`${place}: unbalanced quotes`);
  if (argv.length === 0 && mark !== 'close') throw new Error(`${place}: nothing follows ">"`);
  if (mark === 'wait' && !/^\d+$/.test(command))
    throw new Error(`${place}: wait takes a number of milliseconds`);
  return { line, connection, mark, argv, replyLines: [], notes: [] };
}

function isMark(word: string): word is Mark {
  return MARKS.some((mark) => mark === word);
}
