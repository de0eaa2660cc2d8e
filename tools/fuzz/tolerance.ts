import type { Bytes } from '../../src/engine/base/bytes';
import { maskReply, spellOnOneLine } from '../oracle/notation';
import type { WireReply } from '../oracle/wire-reply';

/** Only the shape of these replies is compared, because chance or the time of day fills it in. */
const RANDOM = new Set(['randomkey', 'srandmember', 'hrandfield', 'zrandmember']);
const TIMED = new Set(['ttl', 'pttl', 'expiretime', 'pexpiretime', 'object|idletime', 'xinfo|consumers']);

const RDB_STREAM_TYPE = '\x13';

/** A stream's payload says when each consumer was last seen. */
function isStreamPayload(reply: WireReply): boolean {
  return 'text' in reply && reply.text?.startsWith(RDB_STREAM_TYPE) === true;
}

/** Whether the two replies to a command count as the same. */
export function agree(name: string, argv: readonly Bytes[], real: WireReply, ours: WireReply): boolean {
  const isTimed =
    TIMED.has(name) ||
    (name === 'dump' && isStreamPayload(real)) ||
    (name === 'xpending' && argv.length > 3) ||
    (name === 'xinfo|stream' && argv.length > 3);
  const spell = (reply: WireReply): string =>
    spellOnOneLine(RANDOM.has(name) || isTimed ? maskReply(reply) : reply);
  return spell(real) === spell(ours);
}

/** Calls that are not sent: Redis's own answer to them is left to chance, or would take it for ever. */
export function isUnfair(name: string, argv: readonly Bytes[]): boolean {
  const has = (option: string): boolean => argv.some((word) => word.toLowerCase() === option);
  // A lexical range on a skiplist with different scores ends wherever the random levels lead.
  const isLexical = name.includes('lex') || has('bylex');
  if (isLexical && argv.slice(1).some((word) => word.includes(':') && word !== LEXICAL_KEY)) return true;
  if (RANDOM.has(name) && Number(argv[2]) < -1000) return true;
  // The last bit of a stored distance depends on the platform's sine and arcsine.
  if (has('storedist')) return true;
  // Whether the same duration gives a later deadline depends on the milliseconds in between.
  if (/^p?expire$/.test(name) && (has('gt') || has('lt')) && Number(argv[2]) > 0) return true;
  // A damaged call may turn a far deadline into one that passes while the run goes on.
  return (
    /^(p?expire|p?setex|getex|set|restore)$/.test(name) &&
    argv.slice(2).some((word, index) => isShortLife(name, argv[index + 1], word, index))
  );
}

export const LEXICAL_KEY = 'equal:scores';

function isShortLife(name: string, previous: Bytes, word: Bytes, index: number): boolean {
  const isDuration = name === 'set' || name === 'getex' ? /^[ep]x$/i.test(previous) : index === 0;
  return isDuration && Number(word) > 0 && Number(word) < 10_000_000;
}
