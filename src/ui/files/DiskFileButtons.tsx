import type { ReactNode } from 'react';
import { useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { DownloadButton } from './DownloadButton';
import { MESSAGES } from './messages';
import { OpenButton } from './OpenButton';

/** Any world's data can be downloaded, but a file opens only as a sandbox. */
export function DiskFileButtons(): ReactNode {
  const text = useMessages(MESSAGES);
  const { id } = useSession();
  return (
    <div>
      <DownloadButton />
      {id === 'sandbox' && <OpenButton label={text.openOwn} />}
    </div>
  );
}
