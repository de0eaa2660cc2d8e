import { type Bytes, upToNul } from '../../base/bytes';
import { fail } from '../../base/errors';

/** A selector may be spread over several arguments, as in `(+get` `~a*)`. */
export function joinSelectors(words: readonly Bytes[]): Bytes[] {
  const rules: Bytes[] = [];
  let open: Bytes[] = [];
  for (const word of words) {
    if (word.startsWith('(') && !word.endsWith(')')) open = [word];
    else if (open.length === 0 || word.endsWith(')')) rules.push([...open.splice(0), word].join(' '));
    else open.push(word);
  }
  if (open.length > 0) fail(`ERR Unmatched parenthesis in acl selector starting at '${upToNul(open[0])}'.`);
  return rules;
}
