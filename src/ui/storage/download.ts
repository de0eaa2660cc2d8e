import { download } from '../widgets/download';
import { packArchive } from './format/archive';
import type { Archive } from './format/schema';

/** Throws a `Refusal` if it is too large to be opened again. */
export async function downloadArchive(archive: Archive): Promise<void> {
  download(`${archive.kind}-${new Date().toISOString().slice(0, 10)}.rehash`, await packArchive(archive));
}
