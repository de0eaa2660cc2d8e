import type { KeyboardEvent, ReactNode } from 'react';
import type { ViewName } from '../../engine/frames/frame';
import { defineMessages, useLanguage, useMessages } from '../i18n';
import { usePlayerState, useSession } from '../state/hooks';
import { allViews } from '../views/lookup';
import styles from './Stage.module.css';
import { SubjectPicker } from './SubjectPicker';

const messages = defineMessages({
  en: {
    views: 'Views',
    alsoHere: 'This step also has something to show here',
    follow: 'Follow the command',
    followHint: 'Go to the view where a command does the most. Turn it off to stay in this view.',
  },
  zh: {
    views: '视图',
    alsoHere: '这一步在这个视图里也有变化',
    follow: '跟随命令',
    followHint: '自动切到命令影响最大的视图；关闭后固定在当前视图。',
  },
});

export const STAGE_PANEL_ID = 'stage-panel';

export function tabId(view: ViewName): string {
  return `stage-tab-${view}`;
}

const TAB_MOVES = new Map([
  ['ArrowLeft', -1],
  ['ArrowRight', 1],
]);

export function StageBar(): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  const { player } = useSession();
  const focus = usePlayerState((state) => state.focus);
  const step = usePlayerState((state) => state.playhead?.step);
  const views = allViews();

  const moveBetweenTabs = (event: KeyboardEvent): void => {
    const move = TAB_MOVES.get(event.key);
    if (!move || event.altKey) return;
    event.preventDefault();
    const { name } = views.at((views.findIndex((view) => view.name === focus.view) + move) % views.length)!;
    player.selectView(name);
    document.getElementById(tabId(name))?.focus();
  };

  return (
    <div className={styles.bar}>
      <div role="tablist" aria-label={text.views} className={styles.tabs} onKeyDown={moveBetweenTabs}>
        {views.map(({ name, text: viewText }) => {
          const selected = name === focus.view;
          const hasFrames = !selected && step?.frames.some((frame) => frame.view === name);
          return (
            <button
              key={name}
              id={tabId(name)}
              role="tab"
              aria-selected={selected}
              aria-controls={STAGE_PANEL_ID}
              tabIndex={selected ? 0 : -1}
              title={hasFrames ? text.alsoHere : undefined}
              data-has-frames={hasFrames}
              onClick={() => player.selectView(name)}
            >
              {viewText[language].title}
            </button>
          );
        })}
      </div>
      <div className={styles.options}>
        <SubjectPicker />
        <label className={styles.follow} title={text.followHint}>
          <input
            type="checkbox"
            checked={!focus.pinned}
            onChange={(event) =>
              player.hold(event.target.checked ? { pinned: false, chosen: 'nothing' } : { pinned: true })
            }
          />
          {text.follow}
        </label>
      </div>
    </div>
  );
}
