import { bytesFromArray, textFromBytes } from '../../base/bytes';
import { FILE_LIMITS } from '../../base/file-limits';
import { ManifestError, parseManifest, partsOf } from '../aof/manifest';
import { type Cause, ImportFault } from './findings';

/** Enough for any manifest, and to tell what another file is. */
export const HEAD_BYTES = 16 * 1024;

/** One of the files that a user has picked or dropped, before it is read in full. */
export interface Offered {
  readonly name: string;
  readonly size: number;
  /** Its first `HEAD_BYTES`. */
  readonly head: Uint8Array;
}

/** Notepad puts it at the start of a file. */
export const BYTE_ORDER_MARK = '\xef\xbb\xbf';

const UTF_16 = /^(\xff\xfe|\xfe\xff\0)(R\0E\0D|\*\0\d|f\0i\0l\0e)/;

type Kind = 'data' | 'manifest' | Cause;

/** By content, as browsers and people rename files. Annotations and comments both begin with `#`. */
const KINDS: [RegExp, Kind][] = [
  [/^$/, 'empty'],
  [/^REDIS\d{4}|^(#.*\r?\n)*\*\d+\s*(\$|$)|^#TS:/, 'data'],
  [/^file \S+ seq \d/m, 'manifest'],
  [/^\x1f\x8b|^PK\x03\x04|^7z\xbc\xaf|^Rar!|^\xfd7zXZ|^\x28\xb5\x2f\xfd|^[^]{257}ustar/, 'packed'],
  [UTF_16, 'utf-16'],
];

function textOf({ head }: Offered): string {
  const text = bytesFromArray(head);
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(BYTE_ORDER_MARK.length) : text;
}

function kindOf(file: Offered): Kind {
  if (file.name.endsWith('.manifest')) return 'manifest';
  const text = textOf(file);
  return KINDS.find(([pattern]) => pattern.test(text))?.[1] ?? 'not-redis';
}

export interface Choice<File extends Offered> {
  /** In the order of loading. */
  parts: File[];
  manifest: File | null;
}

/** As for Redis with the AOF on, a manifest wins over a dump beside it. Throws `ImportFault`. */
export function chooseFiles<File extends Offered>(files: readonly File[]): Choice<File> {
  const ofKind = (kind: Kind): File[] => {
    const found = files.filter((file) => kindOf(file) === kind);
    // Redis's own half-written files count only when there is nothing else.
    const finished = found.filter(({ name }) => !name.startsWith('temp-'));
    return finished.length > 0 ? finished : found;
  };
  const manifest = theOnly(ofKind('manifest'));
  const single = manifest ? null : theOnly(ofKind('data'));
  const parts = manifest ? partsListedIn(manifest, files) : single ? [single] : refuse(files);
  const size = parts.reduce((sum, part) => sum + part.size, 0);
  if (size > FILE_LIMITS.fileBytes) {
    throw new ImportFault({
      cause: 'file-too-large',
      file: (manifest ?? parts[0]).name,
      detail: String(size),
    });
  }
  return { parts, manifest };
}

function theOnly<File extends Offered>(files: File[]): File | null {
  if (files.length > 1)
    throw new ImportFault({ cause: 'several', file: files.map(({ name }) => name).join(', ') });
  return files[0] ?? null;
}

/** Names the file whose cause tells most. */
function refuse(files: readonly Offered[]): never {
  const file = files.find((offered) => kindOf(offered) !== 'not-redis') ?? files[0];
  throw new ImportFault({ cause: kindOf(file) as Cause, file: file.name, offset: 0 });
}

function partsListedIn<File extends Offered>(manifest: File, files: readonly File[]): File[] {
  return namesIn(manifest).map((name) => {
    const part = theOnly(files.filter((file) => file.name === name));
    if (part === null) throw new ImportFault({ cause: 'missing-part', file: manifest.name, detail: name });
    return part;
  });
}

/** Redis is stricter about line endings and blank lines, which an editor changes without changing the meaning. */
function namesIn(manifest: Offered): string[] {
  const text = textOf(manifest);
  if (UTF_16.test(text)) throw new ImportFault({ cause: 'utf-16', file: manifest.name, offset: 0 });
  const lines = text.split(/\r\n?|\n/);
  try {
    if (manifest.size > HEAD_BYTES) throw new ManifestError('The AOF manifest is too long');
    // A blank line becomes a comment, so that an error still names the right line.
    const parts = partsOf(parseManifest(lines.map((line) => `${line.trim() || '#'}\n`).join('')));
    if (parts.length === 0) throw new ManifestError('Found an empty AOF manifest');
    return parts.map(({ name }) => textFromBytes(name) ?? name);
  } catch (error) {
    if (!(error instanceof ManifestError)) throw error;
    throw new ImportFault({ cause: 'bad-manifest', file: manifest.name, detail: error.message });
  }
}
