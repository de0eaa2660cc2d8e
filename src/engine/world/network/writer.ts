import type { Bytes } from '../../base/bytes';
import { isErrorReply, type Reply } from '../../protocol/reply';
import type { SiteClient } from '../site/client';
import type { Site } from '../site/site';
import type { Ledger } from './ledger';
import type { Writing } from './move';
import type { WriterPicture } from './picture';
import { findMaster, redirectIn } from './routing';

const TIMEOUT_MS = 1000;
const MOST_REDIRECTS = 5;

/** An application that writes a new key at a steady rate, one request at a time, and never repeats a failed one. */
export class Writer {
  private job: Writing | null = null;
  private latestJob: Writing | null = null;
  /** Null while it must ask a Sentinel first. */
  private address: string | null = null;
  private readonly connections = new Map<string, SiteClient>();
  private sent = 0;
  private acknowledged = 0;
  private failed = 0;
  private latestError: string | null = null;

  constructor(
    private readonly site: Site,
    private readonly ledger: Ledger,
  ) {}

  start(job: Writing): void {
    this.job = this.latestJob = { ...job };
    this.address = job.routing === 'sentinel' ? null : this.site.nodes[job.node - 1].address;
    this.writeNext(this.job);
  }

  /** A request that is underway is still seen through. */
  stop(): void {
    this.job = null;
  }

  picture(): WriterPicture | null {
    const { site, latestJob, acknowledged, failed, latestError } = this;
    if (latestJob === null) return null;
    const { everyMs, routing } = latestJob;
    const node = site.nodeAt(this.address ?? '');
    const where = { side: site.clientMachine.side, node: node ? node.id + 1 : null };
    return { isRunning: this.job !== null, everyMs, routing, ...where, acknowledged, failed, latestError };
  }

  private writeNext(job: Writing): void {
    const { site } = this;
    if (job !== this.job) return;
    const nextMicros = site.nowMicros + Math.round(job.everyMs * 1000);
    const key = `w:${++this.sent}`;
    const argv = ['SET', key, String(this.sent)];
    const conclude = (error: string | null): void => {
      this.ledger.settle(key, error === null);
      this.latestError = error;
      if (error === null) this.acknowledged++;
      else this.failed++;
      site.agenda.at(nextMicros, () => this.writeNext(job));
    };
    this.ledger.expect(key);
    if (this.address !== null) return this.request(job, this.address, argv, conclude);
    findMaster(site, (address) => {
      if (address === null) conclude('No Sentinel answered');
      else this.request(job, (this.address = address), argv, conclude);
    });
  }

  private request(
    job: Writing,
    address: string,
    argv: Bytes[],
    conclude: (error: string | null) => void,
    redirects = 0,
    isAsking = false,
  ): void {
    const connection = this.connectionTo(address);
    let isOver = false;
    const giveUp = (error: string): void => {
      connection.close();
      this.lookElsewhere(job, address);
      conclude(error);
    };
    const answered = (reply: Reply | undefined): void => {
      isOver = true;
      if (reply === undefined) return giveUp('Connection refused or closed');
      const redirect = job.routing === 'cluster' && redirects < MOST_REDIRECTS ? redirectIn(reply) : null;
      if (redirect !== null) {
        if (!redirect.isAsk) this.address = redirect.address;
        this.request(job, redirect.address, argv, conclude, redirects + 1, redirect.isAsk);
      } else if (!isErrorReply(reply)) conclude(null);
      else if (job.routing === 'sentinel' && reply.text.startsWith('READONLY')) giveUp(reply.text);
      else conclude(reply.text);
    };
    if (isAsking) connection.send(['ASKING']);
    connection.send(argv, answered);
    this.site.after(TIMEOUT_MS, () => {
      if (!isOver) giveUp('Timed out');
    });
  }

  private connectionTo(address: string): SiteClient {
    if (this.connections.get(address)?.isClosed !== false)
      this.connections.set(address, this.site.connect(address));
    return this.connections.get(address)!;
  }

  private lookElsewhere({ routing }: Writing, failedAddress: string): void {
    if (routing === 'sentinel') this.address = null;
    if (routing !== 'cluster') return;
    const addresses = this.site.nodes.map((node) => node.address);
    this.address = addresses[(addresses.indexOf(failedAddress) + 1) % addresses.length];
  }
}
