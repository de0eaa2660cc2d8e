import { type ReactNode, useEffect, useLayoutEffect } from 'react';
import { createPortal } from 'react-dom';
import { defineMessages, useMessages } from '../i18n';
import { useSession, useShownSession } from '../state/hooks';
import { Button } from '../widgets/Button';
import { directionOf, goBack, goForward } from './clicker';
import styles from './Presentation.module.css';
import { present, usePresenting } from './presenting';

const messages = defineMessages({
  en: {
    tools: 'Presentation',
    keys: '← → or PageUp, PageDown',
    notes: 'Notes and controls',
    leave: 'Leave (Esc)',
  },
  zh: { tools: '演示模式', keys: '← → 或 PageUp、PageDown 翻页', notes: '讲义与控件', leave: '退出（Esc）' },
});

/** The page is laid out as if the screen were this small, and enlarged to fill it. */
const SLIDES = { stage: { width: 960, height: 540 }, notes: { width: 1120, height: 630 } };

function leave(): void {
  present(null);
  if (document.fullscreenElement) void document.exitFullscreen();
}

export default function Presentation(): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const layout = usePresenting((state) => state.layout);

  useLayoutEffect(() => {
    const { dataset, style } = document.documentElement;
    const fit = (): void => {
      const { width, height } = SLIDES[layout ?? 'stage'];
      const zoom = Math.min(innerWidth / width, innerHeight / height);
      style.setProperty('--presentation-zoom', String(Math.max(1, zoom)));
    };
    dataset.presenting = layout ?? '';
    fit();
    addEventListener('resize', fit);
    return () => {
      removeEventListener('resize', fit);
      delete dataset.presenting;
    };
  }, [layout]);

  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && !(event.target as Element).closest('[data-editor]')) leave();
      const direction = directionOf(event);
      // A clicker's "start" button sends F5, which would reload the page.
      if (direction === 0 && event.key !== 'F5') return;
      event.preventDefault();
      event.stopPropagation();
      if (direction !== 0) void (direction > 0 ? goForward(session) : goBack(session));
    };
    addEventListener('keydown', onKeyDown, options);
    // In full screen the browser keeps Esc to itself.
    addEventListener('fullscreenchange', () => !document.fullscreenElement && leave(), options);
    return () => {
      listening.abort();
      // The next page may have a stage too, and is given a moment to show it.
      setTimeout(() => !useShownSession.getState().session && leave());
    };
  }, [session]);

  return createPortal(
    <div className={styles.tools} role="toolbar" aria-label={text.tools}>
      {text.keys}
      <Button
        aria-pressed={layout === 'notes'}
        onClick={() => present(layout === 'notes' ? 'stage' : 'notes')}
      >
        {text.notes}
      </Button>
      <Button onClick={leave}>{text.leave}</Button>
    </div>,
    document.body,
  );
}
