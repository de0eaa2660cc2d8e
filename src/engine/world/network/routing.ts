import { isArrayReply, isErrorReply, type Reply } from '../../protocol/reply';
import type { Site } from '../site/site';

/** The name under which the Sentinels of a preset watch their master. */
export const MASTER_NAME = 'mymaster';
const SENTINEL_PATIENCE_MS = 500;

export interface Redirect {
  isAsk: boolean;
  slot: number;
  address: string;
}

export function redirectIn(reply: Reply | undefined): Redirect | null {
  const match = reply !== undefined && isErrorReply(reply) && /^(MOVED|ASK) (\d+) (\S+)$/.exec(reply.text);
  return match ? { isAsk: match[1] === 'ASK', slot: Number(match[2]), address: match[3] } : null;
}

/** Asks each Sentinel in turn, as client libraries do, and believes the first that answers. */
export function findMaster(
  site: Site,
  found: (address: string | null) => void,
  machine = site.clientMachine,
): void {
  const sentinels = site.nodes.filter((node) => node.isSentinel);
  const askNext = (): void => {
    const sentinel = sentinels.shift();
    if (sentinel === undefined) return found(null);
    const client = site.connect(sentinel, machine);
    let isOver = false;
    const conclude = (reply?: Reply): void => {
      if (isOver) return;
      isOver = true;
      client.close();
      if (reply !== undefined && isArrayReply(reply)) found(`${reply[0] as string}:${reply[1] as string}`);
      else askNext();
    };
    client.send(['SENTINEL', 'GET-MASTER-ADDR-BY-NAME', MASTER_NAME], conclude);
    site.after(SENTINEL_PATIENCE_MS, conclude);
  };
  askNext();
}
