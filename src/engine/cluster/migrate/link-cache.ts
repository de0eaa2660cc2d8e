import type { Bytes } from '../../base/bytes';
import type { Network } from '../../base/network';
import type { Server } from '../../server/server';
import { TargetLink } from './target-link';

const MOST_LINKS = 64;
const IDLE_SECONDS = 10;

/** Moving a slot takes many MIGRATE commands, so each connection is kept for a while. */
class LinkCache {
  /** By `host:port`. */
  private readonly links = new Map<string, TargetLink>();

  constructor(private readonly server: Server) {
    server.hooks.cron.push(() => this.closeIdleLinks());
    server.hooks.info.push((title, fields) => {
      if (title === 'Stats') fields.migrate_cached_sockets = this.links.size;
    });
  }

  linkTo(network: Network, host: Bytes, port: number): TargetLink {
    const { links } = this;
    const address = `${host}:${port}`;
    let link = links.get(address);
    if (link === undefined || link.isClosed) {
      if (link === undefined && links.size === MOST_LINKS) this.drop([...links.keys()][0]);
      links.set(address, (link = new TargetLink(network, host, port)));
    }
    link.usedAt = this.server.unixSeconds;
    return link;
  }

  closeIdleLinks(): void {
    for (const [address, { isClosed, usedAt }] of this.links) {
      if (isClosed || this.server.unixSeconds - usedAt > IDLE_SECONDS) this.drop(address);
    }
  }

  private drop(address: string): void {
    this.links.get(address)!.close();
    this.links.delete(address);
  }
}

const caches = new WeakMap<Server, LinkCache>();

export function linkCacheOf(server: Server): LinkCache {
  if (!caches.has(server)) caches.set(server, new LinkCache(server));
  return caches.get(server)!;
}
