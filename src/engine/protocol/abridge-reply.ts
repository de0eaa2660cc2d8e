import { type Bytes, ownedSlice } from '../base/bytes';
import { isArrayReply, type Reply } from './reply';

export const MAX_SHOWN_ITEMS = 1000;
export const MAX_SHOWN_BYTES = 32 * 1024;

export interface AbridgedReply {
  reply: Reply;
  /** Elements dropped from the end. One that is itself an array counts once. */
  hiddenItems: number;
  /** Bytes cut from the end of the last string that is shown. */
  hiddenBytes: number;
}

/** The start of a reply, short enough to send to the page and paint at once. The work is bounded too. */
export function abridgeReply(reply: Reply): AbridgedReply {
  const abridger = new Abridger();
  const kept = abridger.keep(reply);
  return { reply: kept, hiddenItems: abridger.hiddenItems, hiddenBytes: abridger.hiddenBytes };
}

class Abridger {
  hiddenItems = 0;
  hiddenBytes = 0;
  private itemsLeft = MAX_SHOWN_ITEMS;
  private bytesLeft = MAX_SHOWN_BYTES;

  keep(reply: Reply): Reply {
    if (typeof reply === 'string') return this.keepBytes(reply);
    if (typeof reply !== 'object' || reply === null) return reply;
    if (isArrayReply(reply)) return this.keepItems(reply, 1);
    if ('text' in reply) return { ...reply, text: this.keepBytes(reply.text) };
    if ('digits' in reply) return { ...reply, digits: this.keepBytes(reply.digits) };
    if (!('items' in reply)) return reply;
    const isPaired = reply.type === 'map' || reply.type === 'pairs';
    return { ...reply, items: this.keepItems(reply.items, isPaired ? 2 : 1) };
  }

  private keepItems(items: readonly Reply[], together: number): Reply[] {
    const kept: Reply[] = [];
    for (const item of items) {
      if (kept.length % together === 0 && (this.itemsLeft <= 0 || this.bytesLeft === 0)) break;
      this.itemsLeft--;
      kept.push(this.keep(item));
    }
    this.hiddenItems += items.length - kept.length;
    return kept;
  }

  private keepBytes(bytes: Bytes): Bytes {
    if (bytes.length <= this.bytesLeft) {
      this.bytesLeft -= bytes.length;
      return bytes;
    }
    const end = startOfCharacter(bytes, this.bytesLeft);
    this.bytesLeft = 0;
    this.hiddenBytes += bytes.length - end;
    return ownedSlice(bytes, 0, end);
  }
}

/** A cut in the middle of a UTF-8 character would make the whole text unreadable. */
function startOfCharacter(bytes: Bytes, position: number): number {
  const earliest = Math.max(0, position - 3);
  let start = position;
  while (start > earliest && (bytes.charCodeAt(start) & 0xc0) === 0x80) start--;
  return start;
}
