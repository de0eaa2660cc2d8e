import { formatReply } from '../../engine/protocol/format-reply';
import type { Seen } from '../seen';

const REPLIES_SEARCHED = 20;

/**
 * The first group of the pattern, from the latest reply that has it, or a dash before there is one. Under the
 * Network view the console shows only a long reply's last lines, so the lesson repeats those that matter.
 */
export function quote(seen: Seen, pattern: RegExp): string {
  const matches = seen.replies.slice(-REPLIES_SEARCHED).map((reply) => pattern.exec(formatReply(reply, 2)));
  return matches.findLast((match) => match !== null)?.[1] ?? '—';
}
