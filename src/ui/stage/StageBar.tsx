import { type KeyboardEvent, lazy, type ReactNode, Suspense, useEffect } from 'react';
import type { ViewName } from '../../engine/frames/frame';
import type { PanelName } from '../../engine/frames/panel';
import { ClassTools } from '../classroom/ClassTools';
import { defineMessages, useLanguage, useMessages } from '../i18n';
import { usePlayerState, useHasSeveralNodes, useSession, useSessionState } from '../state/hooks';
import { allViews } from '../views/lookup';
import { PANELS } from './panels';
import styles from './Stage.module.css';
import { SubjectPicker } from './SubjectPicker';

const NodePicker = lazy(() => import('../network/NodePicker'));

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

type TabName = ViewName | PanelName;

function isPanel(name: TabName): name is PanelName {
  return name in PANELS;
}

export function tabId(name: TabName): string {
  return `stage-tab-${name}`;
}

const TAB_MOVES = new Map([
  ['ArrowLeft', -1],
  ['ArrowRight', 1],
]);

export function StageBar(): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  const session = useSession();
  const { player } = session;
  const panel = useSessionState((state) => state.panel);
  const pane = useSessionState((state) => state.pane);
  const hasSeveralNodes = useHasSeveralNodes();
  const focus = usePlayerState((state) => state.focus);
  const step = usePlayerState((state) => state.playhead?.step);
  const tabs: { name: TabName; title: string }[] = [
    ...allViews().map((view) => ({ name: view.name, title: view.text[language].title })),
    ...Object.entries(PANELS).map(([name, { title }]) => ({
      name: name as PanelName,
      title: title[language],
    })),
  ];
  const shown = panel ?? focus.view;

  // A narrow stage scrolls its tabs, once its pane is on show. `scrollIntoView` would move the page as well.
  useEffect(() => {
    const tab = document.getElementById(tabId(shown))!;
    const list = tab.parentElement!;
    list.scrollLeft = tab.offsetLeft + (tab.offsetWidth - list.clientWidth) / 2;
  }, [shown, pane]);

  const select = (name: TabName): void => {
    session.showPanel(isPanel(name) ? name : null);
    if (!isPanel(name)) player.selectView(name);
  };

  const moveBetweenTabs = (event: KeyboardEvent): void => {
    const move = TAB_MOVES.get(event.key);
    if (!move || event.altKey) return;
    event.preventDefault();
    const { name } = tabs.at((tabs.findIndex((tab) => tab.name === shown) + move) % tabs.length)!;
    select(name);
    document.getElementById(tabId(name))?.focus();
  };

  return (
    <div className={styles.bar}>
      <div role="tablist" aria-label={text.views} className={styles.tabs} onKeyDown={moveBetweenTabs}>
        {tabs.map(({ name, title }) => {
          const selected = name === shown;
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
              onClick={() => select(name)}
            >
              {title}
            </button>
          );
        })}
      </div>
      <div className={styles.end}>
        <Suspense>{hasSeveralNodes && <NodePicker />}</Suspense>
        <div className={styles.options} hidden={panel !== null}>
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
        <ClassTools panelId={STAGE_PANEL_ID} name={shown} />
      </div>
    </div>
  );
}
