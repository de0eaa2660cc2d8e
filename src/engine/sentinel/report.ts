import type { Bytes } from '../base/bytes';
import { type Address, leadingInteger, readAddress } from './address';

/** What a node's INFO says about its place in replication. */
export interface Report {
  /** The master that it follows. */
  readonly upstream: Address | null;
  readonly isLinkUp: boolean;
  /** Zero while the link is up, and -1000 if it never was. */
  readonly linkDownMs: number;
  readonly priority: number;
  readonly offset: number;
  readonly isAnnounced: boolean;
}

export const UNKNOWN_REPORT: Report = {
  upstream: null,
  isLinkUp: false,
  linkDownMs: 0,
  priority: 100,
  offset: 0,
  isAnnounced: true,
};

/** The fields of an INFO reply. Sentinel needs few of its 200, so each is searched for rather than all split. */
export class InfoText {
  constructor(private readonly text: Bytes) {}

  field(name: string): Bytes | null {
    const start = this.text.indexOf(`\n${name}:`);
    if (start < 0) return null;
    const end = this.text.indexOf('\r', start);
    return this.text.slice(start + name.length + 2, end < 0 ? undefined : end);
  }

  get replicas(): Address[] {
    return [...this.text.matchAll(/\nslave\d+:ip=([^,\r]*),port=(\d+)/g)].flatMap(
      ([, ip, port]) => readAddress(ip, port) ?? [],
    );
  }

  /** A master's INFO lacks most of these fields, and leaves what it said as a replica standing. */
  updating(previous: Report): Report {
    const number = (name: string, otherwise: number): number => {
      const value = this.field(name);
      return value === null ? otherwise : leadingInteger(value);
    };
    const host = this.field('master_host');
    if (host === null) return { ...previous, linkDownMs: 0 };
    return {
      upstream: { ip: host, port: number('master_port', 0) },
      isLinkUp: this.field('master_link_status') === 'up',
      linkDownMs: number('master_link_down_since_seconds', 0) * 1000,
      priority: number('slave_priority', previous.priority),
      offset: number('slave_repl_offset', previous.offset),
      isAnnounced: number('replica_announced', 1) !== 0,
    };
  }
}
