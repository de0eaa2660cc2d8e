import { FILE_LIMITS } from '../../engine/base/file-limits';

/** The files of a drop, with those inside its folders. It stops just past the limit. Call it during the event. */
export async function droppedFiles({ items, files: loose }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...loose];
  const files: File[] = [];
  for (const entry of entries) {
    if (files.length > FILE_LIMITS.files) break;
    if (entry.isDirectory)
      for (const child of await childrenOf(entry as FileSystemDirectoryEntry)) entries.push(child);
    else
      files.push(
        await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      );
  }
  return files;
}

/** A browser lists a folder in batches, and ends with an empty one. */
async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  while (children.length <= FILE_LIMITS.files) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) break;
    children.push(...batch);
  }
  return children;
}
