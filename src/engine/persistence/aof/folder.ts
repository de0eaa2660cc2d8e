import { type Bytes, bytesFromArray, bytesToArray } from '../../base/bytes';
import { log } from '../../server/log';
import type { Server } from '../../server/server';
import { discard, diskOf, replaceFile } from '../files';
import {
  type AofPart,
  EMPTY_MANIFEST,
  formatManifest,
  type Manifest,
  parseManifest,
  partsOf,
} from './manifest';

/** The AOF's folder and its manifest. Methods that touch the disk throw `DiskError`. */
export class AofFolder {
  /** As it is on the disk. */
  manifest: Manifest = EMPTY_MANIFEST;
  /** A rewrite with the AOF off leaves no increment, yet the numbering goes on. */
  private lastIncrementSequence = 0;

  constructor(private readonly server: Server) {}

  get manifestPath(): string {
    return this.pathOf(`${this.prefix}.manifest`);
  }

  /** Where commands go while the first base is being written, and no manifest could list them yet. */
  get tempIncrementName(): Bytes {
    return `temp-${this.prefix}.incr`;
  }

  pathOf(name: Bytes): string {
    return `${this.server.settings.appenddirname}/${name}`;
  }

  nextBase(isRdb: boolean): AofPart {
    const sequence = (this.manifest.base?.sequence ?? 0) + 1;
    return { name: `${this.prefix}.${sequence}.base.${isRdb ? 'rdb' : 'aof'}`, sequence };
  }

  nextIncrement(): AofPart {
    const sequence = this.lastIncrementSequence + 1;
    return { name: `${this.prefix}.${sequence}.incr.aof`, sequence };
  }

  sizeOf({ name }: AofPart): number | null {
    return diskOf(this.server).size(this.pathOf(name));
  }

  /** Throws `ManifestError` too. */
  readManifest(): void {
    const bytes = diskOf(this.server).read(this.manifestPath);
    this.manifest = bytes === null ? EMPTY_MANIFEST : parseManifest(bytesFromArray(bytes));
    this.lastIncrementSequence = this.manifest.increments.at(-1)?.sequence ?? 0;
  }

  /** One rename switches from the old set of files to the new, so a crash finds one or the other. */
  switchTo(manifest: Manifest): void {
    const tempPath = this.pathOf(`temp-${this.prefix}.manifest`);
    replaceFile(this.server, this.manifestPath, tempPath, bytesToArray(formatManifest(manifest)));
    this.manifest = manifest;
    this.lastIncrementSequence = manifest.increments.at(-1)?.sequence ?? this.lastIncrementSequence;
  }

  removeHistory(): void {
    const { server, manifest } = this;
    if (manifest.history.length === 0 || server.settings['aof-disable-auto-gc']) return;
    for (const { name } of manifest.history) {
      log(server, 'notice', `Removing the history file ${name} in the background`);
      discard(server, this.pathOf(name));
    }
    this.switchTo({ ...manifest, history: [] });
  }

  /** Before Redis 7.0 an AOF was a single file. It becomes the base, unless the folder has data of its own. */
  adoptSingleFile(): void {
    const { server, prefix } = this;
    const disk = diskOf(server);
    const parts = partsOf(this.manifest);
    const wasInterrupted = parts.length === 1 && parts[0].name === prefix && this.sizeOf(parts[0]) === null;
    if (disk.size(prefix) === null || (parts.length > 0 && !wasInterrupted)) return;
    this.switchTo({ ...EMPTY_MANIFEST, base: { name: prefix, sequence: 1 } });
    disk.rename(prefix, this.pathOf(prefix));
    const folder = server.settings.appenddirname;
    log(
      server,
      'notice',
      `Successfully migrated an old-style AOF file (${prefix}) into the AOF directory (${folder}).`,
    );
  }

  private get prefix(): Bytes {
    return this.server.settings.appendfilename;
  }
}
