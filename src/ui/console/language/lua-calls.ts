import { type Bytes, bytesFromText } from '../../../engine/base/bytes';
import { spellArgument } from '../../../engine/protocol/split-arguments';
import { type Completion, completionAt } from './complete';

/** A `redis.call(` that is still open at the caret. Unfinished code does not parse, so it is only scanned. */
export interface OpenCall {
  /** The finished arguments. One that is not a literal stands as `1`, which fits a key, a value and a number. */
  words: Bytes[];
  /** The argument at the caret, so far. */
  current: string;
}

const LEXEME = /--.*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\bredis\.p?call\s*\(|[(){}[\],]/g;

export function openCallAt(before: string): OpenCall | null {
  const brackets: ({ words: Bytes[]; start: number } | null)[] = [];
  for (const { 0: lexeme, index } of before.matchAll(LEXEME)) {
    const end = index + lexeme.length;
    const innermost = brackets.at(-1);
    if (lexeme.startsWith('redis')) brackets.push({ words: [], start: end });
    else if ('({['.includes(lexeme)) brackets.push(null);
    else if (')}]'.includes(lexeme)) brackets.pop();
    else if (lexeme === ',' && innermost) {
      const argument = before.slice(innermost.start, index).trim();
      innermost.words.push(bytesFromText(/^(["'])([^"'\\]*)\1$/.exec(argument)?.[2] ?? '1'));
      innermost.start = end;
    }
  }
  const call = brackets.at(-1);
  return call ? { words: call.words, current: before.slice(call.start).trimStart() } : null;
}

/** What the console would offer in the place of the call's current argument, and the quote that opens it. */
export function completionInCall({ words, current }: OpenCall): (Completion & { quote: string }) | null {
  const [, quote, typed] = /^(["'])([^"'\\]*)$/.exec(current) ?? [null, '', ''];
  if (quote === '' && current !== '') return null;
  const line = [...words.map(spellArgument), typed && spellArgument(bytesFromText(typed))].join(' ');
  const { tokens, keyPrefix } = completionAt(line);
  const ofServer = words.length > 0 ? tokens : tokens.filter((token) => !/^(clear|help)$/i.test(token));
  return { start: quote.length, tokens: ofServer, keyPrefix, quote };
}
