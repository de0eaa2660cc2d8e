import { type ReactNode, Suspense, useCallback } from 'react';
import { useLanguage } from '../i18n';
import { subjectId } from '../state/focus';
import { usePlayerState, useSession } from '../state/hooks';
import { useWorld } from '../views/kit';
import { TooltipArea } from '../views/kit/TooltipArea';
import { Button } from '../widgets/Button';
import { useMediaQuery } from '../widgets/media';
import { Notice } from '../widgets/Notice';
import { useSize } from '../widgets/use-size';
import type { SceneProps } from './Sentence';
import styles from './Stage.module.css';

const TRANSITION_MS = 700;

function Example({ scene, view }: SceneProps): ReactNode {
  const words = view.text[useLanguage()];
  const session = useSession();
  const { offersExamples } = useWorld();
  if (words.emptyKey && scene.subject?.kind === 'value')
    return (
      <Notice>
        <p>{words.emptyKey}</p>
      </Notice>
    );
  return (
    <Notice>
      <p>{words.empty}</p>
      {offersExamples && (
        <Button variant="primary" onClick={() => void session.runExample(view)}>
          {words.example}
        </Button>
      )}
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
      <div ref={ref} className={styles.canvas} data-exported>
        {!hasContent && <Example scene={scene} view={view} />}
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
