import { packArchive } from './format/archive';
import type { Archive } from './format/schema';

/** The browser needs the address only until the download has begun. */
const ADDRESS_LIFE_MS = 60_000;

/** Throws a `Refusal` if it is too large to be opened again. */
export async function downloadArchive(archive: Archive): Promise<void> {
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(await packArchive(archive));
  anchor.download = `${archive.kind}-${new Date().toISOString().slice(0, 10)}.rehash`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), ADDRESS_LIFE_MS);
}
