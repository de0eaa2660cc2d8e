import type { Bytes } from '../base/bytes';
import { isArrayReply, type Reply } from './reply';

const ITEMS_SHOWN = 3;
const WORDS_SHOWN = 6;

/** The beginning of a request, on one line. */
export function briefRequest(argv: readonly Bytes[]): Bytes {
  return argv.slice(0, WORDS_SHOWN).join(' ') + (argv.length > WORDS_SHOWN ? ' ...' : '');
}

/** The gist of a reply, for a label: an error's code, or the first few items of an array. */
export function briefReply(reply: Reply): Bytes {
  if (reply === null) return '(nil)';
  if (typeof reply === 'string') return `"${reply}"`;
  if (typeof reply !== 'object') return String(reply);
  if (isArrayReply(reply)) {
    const items = reply.slice(0, ITEMS_SHOWN).map(briefReply);
    return `[${items.join(', ')}${reply.length > ITEMS_SHOWN ? ', ...' : ''}]`;
  }
  if ('items' in reply) return briefReply(reply.items);
  if ('text' in reply) return reply.type === 'error' ? reply.text.split(' ', 1)[0] : reply.text;
  if ('value' in reply) return String(reply.value);
  if ('digits' in reply) return reply.digits;
  return briefReply('reply' in reply ? reply.reply : null);
}
