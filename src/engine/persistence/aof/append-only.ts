import { addHook } from '../../server/hooks';
import { log, pidOf } from '../../server/log';
import { TARGETS } from '../../server/propagation';
import type { Server } from '../../server/server';
import { announce, diskOf, replaceFile } from '../files';
import type { Forks } from '../fork/forks';
import { makeBase } from './base';
import { AofFolder } from './folder';
import { partsOf } from './manifest';
import { Rewriter } from './rewriter';
import { AofWriter } from './writer';

/** While it is `starting`, the first base is not yet written, so the files on the disk are not to be trusted. */
export type AofState = 'off' | 'starting' | 'on';

/** The append-only file: a log of every write, from which the data can be made again. */
export class AppendOnly {
  state: AofState = 'off';
  readonly folder: AofFolder;
  readonly writer: AofWriter;
  readonly rewriter: Rewriter;
  /** The size after the latest rewrite or load, from which growth is measured. */
  baseBytes = 0;
  /** Of the files that are no longer appended to. */
  closedBytes = 0;
  private stopListening = (): void => undefined;

  constructor(
    private readonly server: Server,
    private readonly forks: Forks,
  ) {
    this.folder = new AofFolder(server);
    this.writer = new AofWriter(server);
    this.rewriter = new Rewriter(server, forks, this);
  }

  get isOn(): boolean {
    return this.state !== 'off';
  }

  get bytes(): number {
    return this.closedBytes + this.writer.writtenBytes;
  }

  /** On a running server, whose data must first be written as a base (`startAppendOnly`). Returns false if it fails. */
  start(): boolean {
    const { server, rewriter } = this;
    if (this.isOn) return true;
    this.enter('starting');
    if (this.forks.child?.job.type === 'rdb' || server.currentClient?.transaction) {
      rewriter.isScheduled = true;
      const reason = this.forks.child
        ? 'but there is already another background operation'
        : 'during a transaction';
      log(
        server,
        'warning',
        `AOF was enabled ${reason}. An AOF background was scheduled to start when possible.`,
      );
      return true;
    }
    // A rewrite that began with the AOF off has missed the writes since.
    rewriter.kill();
    if (rewriter.start()) return true;
    this.close();
    return false;
  }

  /** `stopAppendOnly` */
  stop(): void {
    if (!this.isOn) return;
    this.flushAndSync();
    this.rewriter.isScheduled = false;
    this.rewriter.kill();
    this.close();
  }

  flushAndSync(): void {
    this.writer.flush(true);
    const failure = this.writer.sync();
    if (failure !== null) log(this.server, 'warning', `Fail to fsync the AOF file: ${failure}`);
  }

  /** At start-up, after loading: carries on with the last file, or makes the first ones. Throws `DiskError`. */
  resume(): void {
    const { server, folder } = this;
    let { manifest } = folder;
    if (partsOf(manifest).length === 0) {
      const base = folder.nextBase(server.settings['aof-use-rdb-preamble']);
      const bytes = makeBase(server);
      for (const hook of server.hooks.snapshotTaken) hook(bytes);
      replaceFile(server, folder.pathOf(base.name), `temp-rewriteaof-${pidOf(server)}.aof`, bytes);
      log(server, 'notice', `Creating AOF base file ${base.name} on server start`);
      manifest = { ...manifest, base };
    }
    const existing = manifest.increments.at(-1);
    const increment = existing ?? folder.nextIncrement();
    if (existing === undefined) {
      diskOf(server).write(folder.pathOf(increment.name), new Uint8Array(0));
      folder.switchTo({ ...manifest, increments: [increment] });
    }
    log(
      server,
      'notice',
      `${existing ? 'Opening' : 'Creating'} AOF incr file ${increment.name} on server start`,
    );
    this.enter('on');
    this.reopen();
  }

  /** Takes the sizes from the files, as after loading them. */
  reopen(): void {
    const { folder, writer } = this;
    const { base, increments } = folder.manifest;
    const sizes = partsOf(folder.manifest).map((part) => folder.sizeOf(part) ?? 0);
    if (this.state === 'on') writer.open(folder.pathOf(increments.at(-1)!.name), sizes.pop()!);
    this.closedBytes = sizes.reduce((sum, size) => sum + size, 0);
    this.baseBytes = base === null ? 0 : sizes[0];
  }

  private enter(state: AofState): void {
    this.state = state;
    this.stopListening = addHook(this.server.hooks.propagate, (db, argv, targets) => {
      if (targets & TARGETS.aof) this.writer.add(db, argv);
    });
  }

  private close(): void {
    this.state = 'off';
    this.stopListening();
    this.writer.close();
    announce(this.server, 'aof-off');
  }
}
