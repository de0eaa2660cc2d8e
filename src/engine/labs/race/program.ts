/* The small language of the clients' programs. The text that the page shows is the text that is parsed here. */

/** What a variable holds. Null is nil. */
export type Datum = string | number | null;
export type Variables = Readonly<Record<string, Datum>>;

/** Whom a line talks to. `each` is every Redis node in turn, and the last four are models. */
export type Target = 'redis' | 'each' | 'db' | 'replica' | 'binlog' | 'zk';

export interface Request {
  kind: 'request';
  target: Target;
  text: string;
  /** The variables that take the reply, or its elements if there are several. */
  into: string[];
  /** `+=` counts the replies that are true. */
  counts: boolean;
}

/** Other clients can cut in before each of these. */
export type Pausing = Request | { kind: 'sleep'; ms: number } | { kind: 'wait'; until: string };

/** These touch nothing outside the client, so they run together with the line before. */
export type Local =
  | { kind: 'stop' }
  | { kind: 'goto'; line: number }
  | { kind: 'assign'; name: string; expression: string }
  | { kind: 'timer'; ms: number };

export interface Line {
  text: string;
  /** Only a local statement has one. */
  condition: string | null;
  statement: Pausing | Local;
}

export const TIMER_RAN_OUT = 'timer ran out';

const REQUEST = /^(?:(\$\w+(?:, \$\w+)*) (\+?=) )?(?:(each|db|replica|binlog|zk)> (.+)|([A-Z]+\b.*))$/;

function parseStatement(text: string): Pausing | Local {
  const request = REQUEST.exec(text);
  if (request) {
    const [, names, operator, target = 'redis', addressed, command] = request;
    const into = names?.split(', ') ?? [];
    return {
      kind: 'request',
      target: target as Target,
      text: addressed ?? command,
      into,
      counts: operator === '+=',
    };
  }
  const [first, second, ...rest] = text.split(' ');
  if (first === 'stop') return { kind: 'stop' };
  if (first === 'goto') return { kind: 'goto', line: Number(second) - 1 };
  if (first === 'sleep' || first === 'work') return { kind: 'sleep', ms: Number(second) * 1000 };
  if (first === 'start') return { kind: 'timer', ms: Number(rest[0]) * 1000 };
  if (first === 'wait') return { kind: 'wait', until: rest.join(' ') };
  if (second === '=') return { kind: 'assign', name: first, expression: rest.join(' ') };
  throw new Error(`Not a statement: ${text}`);
}

export function isPausing(statement: Pausing | Local): statement is Pausing {
  return statement.kind === 'request' || statement.kind === 'sleep' || statement.kind === 'wait';
}

export function parseLine(text: string): Line {
  const [, condition = null, rest] = /^(?:if (.+?): )?(.+)$/.exec(text)!;
  const statement = parseStatement(rest);
  if (condition !== null && isPausing(statement))
    throw new Error(`Only a local line has a condition: ${text}`);
  return { text, condition, statement };
}

/** Text that spells a number is that number. */
export function datumOf(text: string): Datum {
  return /^-?\d{1,15}$/.test(text) ? Number(text) : text;
}

export function isTrue(datum: Datum | undefined): boolean {
  return datum !== undefined && datum !== null && datum !== 0 && datum !== 'false';
}

/** A word, `not` and a word, or two words around an operator. */
export function evaluate(expression: string, variables: Variables): Datum {
  const read = (word: string): Datum =>
    word.startsWith('$') ? (variables[word] ?? null) : word === 'nil' ? null : datumOf(word);
  const [first, operator, second] = expression.split(' ');
  if (first === 'not') return Number(!isTrue(read(operator)));
  if (operator === undefined) return read(first);
  const [left, right] = [read(first), read(second)];
  switch (operator) {
    case '-':
      return Number(left) - Number(right);
    case '<':
      return Number(Number(left) < Number(right));
    case '==':
      return Number(left === right);
    case '!=':
      return Number(left !== right);
    default:
      throw new Error(`Not an operator: ${operator}`);
  }
}

export function withValues(text: string, variables: Variables): string {
  return text.replace(/\$\w+/g, (name) => String(variables[name] ?? 'nil'));
}
