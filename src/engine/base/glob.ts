import type { Bytes } from './bytes';

const STAR = 0x2a;
const DASH = 0x2d;
const QUESTION_MARK = 0x3f;
const OPEN_BRACKET = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_BRACKET = 0x5d;
const CARET = 0x5e;

const MISMATCH = -1;

/**
 * The patterns of KEYS, SCAN and PSUBSCRIBE (Redis's `stringmatchlen`): `*`, `?`, `[a-z]`, `[^a]` and `\x`.
 *
 * Everything but a star matches exactly one byte. So after a mismatch it is enough to let the latest star
 * take one more byte, and no pattern costs more than its length times the text's.
 */
export function globMatches(pattern: Bytes, text: Bytes, ignoreCase = false): boolean {
  // In Redis even `*` does not match the empty string. KEYS and SCAN find that key by not matching at all.
  if (text.length === 0) return pattern.length === 0;

  let inPattern = 0;
  let inText = 0;
  let afterStar = MISMATCH;
  let starEnd = 0;
  while (inText < text.length) {
    if (inPattern < pattern.length && pattern.charCodeAt(inPattern) === STAR) {
      afterStar = ++inPattern;
      if (afterStar === pattern.length) return true;
      starEnd = inText;
      continue;
    }
    inPattern = matchByte(pattern, inPattern, text.charCodeAt(inText++), ignoreCase);
    if (inPattern === MISMATCH) {
      if (afterStar === MISMATCH) return false;
      inPattern = afterStar;
      inText = ++starEnd;
    }
  }
  while (inPattern < pattern.length && pattern.charCodeAt(inPattern) === STAR) inPattern++;
  return inPattern === pattern.length;
}

/** Where the pattern goes on if its element at `at` matches the byte, or else MISMATCH. */
function matchByte(pattern: Bytes, at: number, byte: number, ignoreCase: boolean): number {
  if (at === pattern.length) return MISMATCH;
  const first = pattern.charCodeAt(at);
  if (first === QUESTION_MARK) return at + 1;
  if (first === OPEN_BRACKET) return matchClass(pattern, at + 1, byte, ignoreCase);
  const literal = first === BACKSLASH && at + 1 < pattern.length ? at + 1 : at;
  return fold(pattern.charCodeAt(literal), ignoreCase) === fold(byte, ignoreCase) ? literal + 1 : MISMATCH;
}

/**
 * As in Redis, a class that is never closed runs to the pattern's end, a range may be written backwards or
 * end in `]`, and an escaped member keeps its case. Bytes are unsigned, as in Arm builds.
 */
function matchClass(pattern: Bytes, start: number, byte: number, ignoreCase: boolean): number {
  const negated = pattern.charCodeAt(start) === CARET;
  const folded = fold(byte, ignoreCase);
  let found = false;
  let at = negated ? start + 1 : start;
  while (at < pattern.length) {
    const member = pattern.charCodeAt(at++);
    if (member === CLOSE_BRACKET) break;
    if (member === BACKSLASH && at < pattern.length) {
      if (pattern.charCodeAt(at++) === byte) found = true;
    } else if (at + 1 < pattern.length && pattern.charCodeAt(at) === DASH) {
      const other = pattern.charCodeAt(at + 1);
      const low = fold(Math.min(member, other), ignoreCase);
      const high = fold(Math.max(member, other), ignoreCase);
      if (folded >= low && folded <= high) found = true;
      at += 2;
    } else if (fold(member, ignoreCase) === folded) {
      found = true;
    }
  }
  return found === negated ? MISMATCH : at;
}

function fold(byte: number, ignoreCase: boolean): number {
  return ignoreCase && byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte;
}
