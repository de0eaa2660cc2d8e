import fs from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { getSystemErrorMap, promisify } from 'node:util';
import { type Disk, DiskError } from '../../src/engine/base/disk';

/** The real files of one folder. No path leads out of it, whatever the engine asks for. */
export class NodeDisk implements Disk {
  /** Files that are being appended to, by their full path. */
  private readonly descriptors = new Map<string, number>();

  /** `inLoop` runs work as a turn of the server's loop. */
  constructor(
    private readonly root: string,
    private readonly inLoop: (work: () => void) => void,
  ) {}

  size(path: string): number | null {
    return this.attempt(path, (file) => fs.statSync(file, { throwIfNoEntry: false })?.size ?? null);
  }

  read(path: string): Uint8Array | null {
    if (this.size(path) === null) return null;
    const { buffer, byteOffset, length } = this.attempt(path, (file) => fs.readFileSync(file));
    // A Buffer's `slice` shares its memory, where the engine expects a copy.
    return new Uint8Array(buffer, byteOffset, length);
  }

  write(path: string, bytes: Uint8Array): void {
    this.attempt(path, (file) => {
      this.close(file);
      this.makeFolderFor(file);
      fs.writeFileSync(file, bytes);
    });
  }

  append(path: string, bytes: Uint8Array): void {
    this.attempt(path, (file) => fs.writeFileSync(this.descriptorOf(file), bytes));
  }

  truncate(path: string, length: number): void {
    this.attempt(path, (file) => fs.truncateSync(file, length));
  }

  sync(path: string): void {
    this.attempt(path, (file) => fs.fdatasyncSync(this.descriptorOf(file)));
  }

  /** With a descriptor of its own, as the file may be renamed or closed meanwhile. */
  syncInBackground(path: string, done: (error: DiskError | null) => void): void {
    const sync = async (): Promise<void> => {
      const descriptor = fs.openSync(this.locate(path), 'r+');
      await promisify(fs.fdatasync)(descriptor).finally(() => fs.closeSync(descriptor));
    };
    sync().then(
      () => this.inLoop(() => done(null)),
      (error: unknown) => this.inLoop(() => done(toDiskError(error))),
    );
  }

  rename(from: string, to: string): void {
    const source = this.locate(from);
    this.attempt(to, (target) => {
      this.close(source);
      this.close(target);
      this.makeFolderFor(target);
      fs.renameSync(source, target);
      syncFolder(dirname(target));
    });
  }

  remove(path: string): void {
    this.attempt(path, (file) => {
      this.close(file);
      fs.rmSync(file, { force: true });
    });
  }

  private locate(path: string): string {
    const file = resolve(this.root, Buffer.from(path, 'latin1').toString());
    const within = relative(this.root, file);
    if (within === '' || within.split(sep)[0] === '..' || isAbsolute(within)) {
      throw new DiskError('Permission denied');
    }
    return file;
  }

  private attempt<Result>(path: string, operation: (file: string) => Result): Result {
    try {
      return operation(this.locate(path));
    } catch (error) {
      throw toDiskError(error);
    }
  }

  private makeFolderFor(file: string): void {
    const folder = dirname(file);
    if (folder === this.root || fs.existsSync(folder)) return;
    fs.mkdirSync(folder);
    syncFolder(this.root);
  }

  private descriptorOf(file: string): number {
    if (!this.descriptors.has(file)) this.descriptors.set(file, fs.openSync(file, 'a'));
    return this.descriptors.get(file)!;
  }

  private close(file: string): void {
    const descriptor = this.descriptors.get(file);
    this.descriptors.delete(file);
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** A file's name is data of its folder, which a power cut can lose too. Windows cannot sync a folder. */
function syncFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(folder, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function toDiskError(error: unknown): DiskError {
  const { errno, message } = error as NodeJS.ErrnoException;
  const text = getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
  return new DiskError(text[0].toUpperCase() + text.slice(1));
}
