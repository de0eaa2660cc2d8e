import { lazy, type ReactNode, Suspense, useState } from 'react';
import { defineMessages, useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { Button, IconButton } from '../widgets/Button';
import styles from './ClassTools.module.css';
import type { Format } from './export-picture';
import { present, usePresenting } from './presenting';

const Presentation = lazy(() => import('./Presentation'));

const messages = defineMessages({
  en: { present: 'Present to a class', export: 'Export this picture' },
  zh: { present: '课堂演示模式', export: '导出这张图' },
});

/** Export and presentation, for the stage whose panel has this id. */
export function ClassTools({ panelId, name }: { panelId: string; name: string }): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const isPresenting = usePresenting(({ layout }) => layout !== null);
  const [offersFormats, setOffersFormats] = useState(false);

  async function save(format: Format): Promise<void> {
    const { exportPicture } = await import('./export-picture');
    await exportPicture(document.getElementById(panelId)!, name, format);
  }

  return (
    <div
      className={styles.tools}
      onBlur={({ currentTarget, relatedTarget }) =>
        !currentTarget.contains(relatedTarget) && setOffersFormats(false)
      }
    >
      <IconButton
        icon="download"
        label={text.export}
        aria-expanded={offersFormats}
        onClick={() => setOffersFormats(!offersFormats)}
      />
      {offersFormats && (
        // Safari does not focus a clicked button, so the blur would close this before the click.
        <div className={styles.formats} onMouseDown={(event) => event.preventDefault()}>
          {(['svg', 'png'] as const).map((format) => (
            <Button
              key={format}
              onClick={() => {
                setOffersFormats(false);
                save(format).catch((error: unknown) => session.fail(error));
              }}
            >
              {format.toUpperCase()}
            </Button>
          ))}
        </div>
      )}
      {isPresenting ? (
        <Suspense>
          <Presentation />
        </Suspense>
      ) : (
        <IconButton
          className={styles.present}
          icon="present"
          label={text.present}
          onClick={() => {
            present(session.id === 'lesson' ? 'notes' : 'stage');
            // A browser that refuses still presents, in its window.
            document.documentElement.requestFullscreen?.().catch(() => undefined);
          }}
        />
      )}
    </div>
  );
}
