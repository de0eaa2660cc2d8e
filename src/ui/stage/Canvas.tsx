import { type ReactNode, type RefCallback, Suspense, useCallback, useState } from 'react';
import { useLanguage } from '../i18n';
import { subjectId } from '../state/focus';
import { usePlayerState, useSession } from '../state/hooks';
import type { Size } from '../views/definition';
import { TooltipArea } from '../views/kit/TooltipArea';
import { Button } from '../widgets/Button';
import { useMediaQuery } from '../widgets/media';
import { Notice } from '../widgets/Notice';
import type { SceneProps } from './Sentence';
import styles from './Stage.module.css';

const TRANSITION_MS = 700;

/** The room inside an element's padding, or null until it has been laid out. */
function useSize(): [Size | null, RefCallback<HTMLElement>] {
  const [size, setSize] = useState<Size | null>(null);
  const ref = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      // A phone's hidden pane has no size; the view keeps its last one.
      if (contentRect.width > 0)
        setSize({ width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [size, ref];
}

function Example({ view }: Pick<SceneProps, 'view'>): ReactNode {
  const words = view.text[useLanguage()];
  const session = useSession();
  return (
    <Notice>
      <p>{words.empty}</p>
      <Button variant="primary" onClick={() => void session.runExample(view)}>
        {words.example}
      </Button>
    </Notice>
  );
}

export function Canvas({ scene, view }: SceneProps): ReactNode {
  const { player } = useSession();
  const speed = usePlayerState((state) => state.speed);
  const reducedMotion = useMediaQuery('(prefers-reduced-motion: reduce)');
  const [size, ref] = useSize();
  const moveWindow = useCallback((position: number) => player.moveWindow(position), [player]);
  const { subject, picture, event, animated } = scene;
  const hasContent = subject && picture && (event || !view.isEmpty(picture));

  return (
    <TooltipArea className={styles.canvasArea}>
      <div ref={ref} className={styles.canvas}>
        {!hasContent && <Example view={view} />}
        {hasContent && size && (
          <Suspense key={`${view.name} ${subjectId(subject)}`}>
            <view.Component
              picture={picture}
              event={event}
              subject={subject}
              size={size}
              duration={animated && !reducedMotion ? TRANSITION_MS / speed : 0}
              onMoveWindow={moveWindow}
            />
          </Suspense>
        )}
      </div>
    </TooltipArea>
  );
}
