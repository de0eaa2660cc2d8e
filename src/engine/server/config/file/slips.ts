import type { Bytes } from '../../../base/bytes';
import type { Note } from '../../../catalog/config/notes';

const QUOTED = /"(?:\\.|[^"\\])*"|'[^']*'/g;

/** The patterns are of UTF-8 bytes. */
const SLIPS: readonly [Note, RegExp][] = [
  ['other-comment', /^(\/\/|\/\*|;|--\s|\xef\xbc\x83)/],
  ['trailing-comment', /\s(#(?![\da-f]{64}(\s|$))|\/\/)/],
  ['semicolon', /(;|\xef\xbc\x9b)$/],
  ['odd-space', /\xc2\xa0|\xe3\x80\x80|\xe2\x80[\x80-\x8b]/],
  ['curly-quotes', /\xe2\x80[\x98\x99\x9c\x9d]/],
  ['assignment', /^[\w-]+\s*[=:]/],
];

/** A habit from another kind of file, or a mark from a web page. Redis's own error never names these. */
export function slipIn(line: Bytes): Note | null {
  const bare = line.replace(QUOTED, '""');
  return SLIPS.find(([, pattern]) => pattern.test(bare))?.[0] ?? null;
}
