import { create } from 'zustand';
import { useOpenedFile } from '../share/opened-file';
import { sessions } from '../state/sessions';
import { addEverything } from './everything';
import { unpackArchive } from './format/archive';
import { Refusal } from './format/limits';
import type { MESSAGES } from './messages';

/** The words are picked late, so that they follow a change of language. */
export interface Report {
  role: 'status' | 'alert';
  words: (text: (typeof MESSAGES)['en']) => string;
}

/** What came of the latest thing that was done to the stored sandboxes. */
export const useDone = create<{ report: Report | null }>(() => ({ report: null }));

const GZIP_MAGIC = [0x1f, 0x8b];

/** A renamed one is known by being gzip, unless its name says that it is a compressed backup. */
export async function isArchive(file: File): Promise<boolean> {
  if (/\.rehash\b/i.test(file.name)) return true;
  const head = new Uint8Array(await file.slice(0, GZIP_MAGIC.length).arrayBuffer());
  return GZIP_MAGIC.every((byte, index) => head[index] === byte) && !/\.t?gz$/i.test(file.name);
}

/** Opens a `.rehash` file. */
export async function openArchive(file: File): Promise<void> {
  const report = await reportOfOpening(file);
  useDone.setState({ report });
  if (report) sessions.sandbox.showPane('side');
}

async function reportOfOpening(file: File): Promise<Report | null> {
  try {
    const archive = await unpackArchive(file);
    if (archive.kind === 'everything') {
      await addEverything(archive);
      return { role: 'status', words: (text) => text.imported(archive.sandboxes.length) };
    }
    useOpenedFile.setState({ world: archive.world });
    location.hash = '#/share';
    return null;
  } catch (error) {
    return {
      role: 'alert',
      words: (text) => (error instanceof Refusal ? text.notOpened(text.refusals[error.reason]) : text.noRoom),
    };
  }
}
