import type { ReactNode } from 'react';
import { useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { DownloadButton } from './DownloadButton';
import { MESSAGES } from './messages';
import { OpenButton } from './OpenButton';

/** A file opens only as a sandbox, and a lesson needs the room. */
export function DiskFileButtons(): ReactNode {
  const text = useMessages(MESSAGES);
  const { id } = useSession();
  if (id === 'lesson') return null;
  return (
    <div>
      <DownloadButton />
      {id === 'sandbox' && <OpenButton label={text.openOwn} />}
    </div>
  );
}
