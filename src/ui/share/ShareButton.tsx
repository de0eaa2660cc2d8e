import { type ReactNode, useEffect, useState } from 'react';
import { shareLink } from '../app/route';
import { useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { downloadArchive } from '../storage/download';
import { LIMITS } from '../storage/format/limits';
import type { SavedWorld } from '../storage/format/schema';
import { MESSAGES } from '../storage/messages';
import styles from '../storage/Storage.module.css';
import { Button } from '../widgets/Button';
import { payloadOf } from './link';
import { placeOf } from './place';

/** The reader's machine may be this many times slower, and must still replay a link within the limit. */
const SLOWER_READER = 3;

interface Offer {
  world: SavedWorld;
  url: string | null;
}

/** `currentWorld` is called with the session's queue at rest. */
export function ShareButton({ currentWorld }: { currentWorld: () => Promise<SavedWorld> }): ReactNode {
  const text = useMessages(MESSAGES);
  const session = useSession();
  const [offer, setOffer] = useState<Offer | null>(null);
  const [state, setState] = useState<'linkReady' | 'linkCopied' | 'notWritten'>('linkReady');

  // A link that no longer shows what is on the page must not be copied by mistake.
  useEffect(
    () =>
      session.store.subscribe((now, before) => {
        if (now.learnerMoves !== before.learnerMoves) setOffer(null);
      }),
    [session],
  );

  async function copy(url: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(url);
      setState('linkCopied');
    } catch {
      // The browser may refuse, and the link is there to be selected.
      setState('linkReady');
    }
  }

  async function share(): Promise<void> {
    const place = placeOf(session);
    const made = await session.enqueue(async () => {
      const world = { ...(await currentWorld()), place, clockRunning: false };
      const { replayMs } = await session.engine.weigh(session.id);
      const payload = replayMs * SLOWER_READER > LIMITS.replayMs ? null : await payloadOf(world);
      return { world, url: payload && new URL(shareLink(payload), location.href).href };
    });
    setOffer(made);
    setState('linkReady');
    if (made?.url) await copy(made.url);
  }

  const download = ({ world }: Offer): void =>
    void downloadArchive({ kind: 'world', world }).catch(() => setState('notWritten'));

  return (
    <>
      <Button variant="primary" title={text.shareHint} onClick={() => void share()}>
        {text.share}
      </Button>
      {offer && (
        <div className={styles.offer}>
          {offer.url && (
            <>
              <input
                readOnly
                aria-label={text.link}
                value={offer.url}
                onFocus={(event) => event.target.select()}
              />
              <Button onClick={() => void copy(offer.url!)}>{text.copy}</Button>
            </>
          )}
          <p role="status">{offer.url || state === 'notWritten' ? text[state] : text.tooLargeForLink}</p>
          <Button onClick={() => download(offer)}>{text.download}</Button>
        </div>
      )}
    </>
  );
}
