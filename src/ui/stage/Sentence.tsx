import type { ReactNode } from 'react';
import type { Frame, ViewName } from '../../engine/frames/frame';
import { defineMessages, formatNumber, plural, useLanguage, useMessages } from '../i18n';
import { framesInFocus } from '../state/focus';
import { usePlayerState, useSessionState, useTravelState } from '../state/hooks';
import type { Scene } from '../state/player';
import type { ViewDefinition } from '../views/definition';
import styles from './Stage.module.css';

const messages = defineMessages({
  en: {
    live: 'Now',
    then: 'Then',
    keyCount: (db: number, count: number) => `Database ${db} holds ${plural(count, 'key')}.`,
    liveHint: 'The state at this moment',
    frameHint: (number: number, count: number) => `Frame ${number} of ${count}`,
    omitted: (parts: string[]) => ` … and ${parts.join(', ')}.`,
  },
  zh: {
    live: '此刻',
    then: '当时',
    keyCount: (db, count) => `${db} 号数据库里有 ${formatNumber(count)} 个键。`,
    liveHint: '此刻的状态',
    frameHint: (number, count) => `第 ${number} 帧，共 ${count} 帧`,
    omitted: (parts) => `……还有 ${parts.join('、')}。`,
  },
});

export interface SceneProps {
  scene: Scene;
  view: ViewDefinition<ViewName>;
}

export function Sentence({ scene, view }: SceneProps): ReactNode {
  const text = useMessages(messages);
  const words = view.text[useLanguage()];
  const playhead = usePlayerState((state) => state.playhead);
  const focus = usePlayerState((state) => state.focus);
  const keyCount = useSessionState(({ status }) => text.keyCount(status.db, status.keyCount));
  const isPast = useTravelState((state) => state.visiting !== null);
  const { subject, picture, event } = scene;

  const count = playhead ? framesInFocus(playhead.step, focus).length : 0;
  const number = playhead ? playhead.index + 1 : 0;
  const omitted = (number === count ? (playhead?.step.omitted ?? []) : [])
    .filter((frames) => frames.view === view.name)
    .map((frames) => words.omitted(frames.kind as Frame['event']['kind'], frames.count));

  return (
    <div data-exported className={styles.sentence}>
      <span
        className={styles.moment}
        data-live={!playhead && !isPast}
        title={playhead ? text.frameHint(number, count) : text.liveHint}
      >
        {playhead ? `${number} / ${count}` : isPast ? text.then : text.live}
      </span>
      {/* A screen reader would never finish a sentence that the clock rewrites ten times a second. */}
      <p role="status" aria-live={scene.animated ? 'polite' : 'off'}>
        {event && words.frame(scene as Frame)}
        {!event && (subject && picture && !view.isEmpty(picture) ? words.live(picture, subject) : keyCount)}
        {omitted.length > 0 && <span className={styles.omitted}>{text.omitted(omitted)}</span>}
      </p>
    </div>
  );
}
