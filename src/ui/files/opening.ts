import { proxy } from 'comlink';
import { create } from 'zustand';
import { FILE_LIMITS } from '../../engine/base/file-limits';
import type { Fault } from '../../engine/persistence/import/findings';
import type { ImportReport, ImportResult } from '../../worker/redis-files';
import { WorkerLink } from '../state/worker-link';
import { PreviousNotSaved, startFromFile } from '../storage/keeper';
import { isArchive, openArchive } from '../storage/open-archive';

/** How far the opening of a user's RDB or AOF has come. */
export type Opening =
  | { step: 'reading'; name: string; share: number }
  | { step: 'starting'; name: string }
  | { step: 'opened'; report: ImportReport; keptPrevious: boolean }
  | { step: 'refused'; fault: Fault; files: File[] }
  | { step: 'failed'; name: string; detail: string }
  | { step: 'no-files' | 'too-many-files' | 'previous-not-saved' };

export const useOpening = create<Opening | null>(() => null);

/** The worker that is reading. Ending it is all that a cancellation takes, as nothing has changed until it is done. */
let reader: WorkerLink | null = null;

function show(opening: Opening | null): void {
  useOpening.setState(opening, true);
}

/** Cancels a reading, or puts away what came of it. */
export function dismissOpening(): void {
  reader?.close();
  reader = null;
  show(null);
}

/** Opens whatever the learner has picked or dropped: a `.rehash` file, a dump, or the files of an AOF. */
export async function openFiles(offered: File[], dropsUnfinishedTail = false): Promise<void> {
  if (useOpening.getState()?.step === 'starting') return;
  dismissOpening();
  // Such as the .DS_Store and ._* that macOS leaves in a folder.
  const files = offered.length > 1 ? offered.filter(({ name }) => !name.startsWith('.')) : offered;
  if (files.length === 0) return show({ step: 'no-files' });
  if (offered.length > FILE_LIMITS.files) return show({ step: 'too-many-files' });
  const name = files.length === 1 ? files[0].name : `${files[0].name}, …`;
  try {
    if (files.length === 1 && (await isArchive(files[0]))) return await openArchive(files[0]);
    const result = await read(files, name, dropsUnfinishedTail);
    if ('fault' in result) return show({ step: 'refused', fault: result.fault, files });
    const { data, report } = result;
    show({ step: 'starting', name: report.name });
    show({ step: 'opened', report, ...(await startFromFile(data, report.name)) });
  } catch (error) {
    if (error instanceof PreviousNotSaved) return show({ step: 'previous-not-saved' });
    show({ step: 'failed', name, detail: error instanceof Error ? error.message : String(error) });
  }
}

/** After a cancellation it never answers. */
function read(files: File[], name: string, dropsUnfinishedTail: boolean): Promise<ImportResult> {
  return new Promise((resolve, reject) => {
    const link = (reader = new WorkerLink(reject));
    const onProgress = (share: number): void => {
      if (reader === link) show({ step: 'reading', name, share });
    };
    onProgress(0);
    link.engine
      .importFiles(files, { nowMs: Date.now(), dropsUnfinishedTail }, proxy(onProgress))
      .finally(() => {
        link.close();
        if (reader === link) reader = null;
      })
      .then(resolve, reject);
  });
}
