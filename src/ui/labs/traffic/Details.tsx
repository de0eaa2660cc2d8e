import { type ReactNode, useState } from 'react';
import type { TrafficPicture } from '../../../engine/labs/traffic/picture';
import { useMessages } from '../../i18n';
import { Button } from '../../widgets/Button';
import { Bloom } from './Bloom';
import { Charts } from './Charts';
import controls from './Controls.module.css';
import { FlowLegend } from './FlowLegend';
import { HotKeys } from './HotKeys';
import { MESSAGES } from './messages';
import type { Playback } from './playback';
import { Traces } from './Traces';
import styles from './Traffic.module.css';

type View = keyof (typeof MESSAGES)['en']['views'];

interface DetailsProps {
  picture: TrafficPicture;
  playback: Playback;
  onFindHotKeys: () => void;
}

/** What lies under the flow of requests. */
export function Details({ picture, playback, onFindHotKeys }: DetailsProps): ReactNode {
  const text = useMessages(MESSAGES);
  const { runs, experiment } = picture;
  const [wanted, setWanted] = useState<View>(experiment?.opensOn ?? 'charts');
  const views = (Object.keys(text.views) as View[]).filter(
    (each) => each !== 'bloom' || runs.some(({ bloom }) => bloom),
  );
  const view = views.includes(wanted) ? wanted : 'charts';
  return (
    <>
      <div className={styles.viewBar}>
        <span className={controls.switch}>
          {views.map((each) => (
            <Button key={each} aria-pressed={each === view} onClick={() => setWanted(each)}>
              {text.views[each]}
            </Button>
          ))}
        </span>
        <FlowLegend picture={picture} />
      </div>
      {view === 'charts' && <Charts picture={picture} playback={playback} />}
      {view === 'hotKeys' && <HotKeys picture={picture} onFind={onFindHotKeys} />}
      {(view === 'traces' || view === 'bloom') && (
        <div className={styles.sideBySide}>
          {runs.map((run, index) => (
            <div key={index}>
              {view === 'traces' ? <Traces run={run} /> : run.bloom && <Bloom bloom={run.bloom} />}
            </div>
          ))}
        </div>
      )}
    </>
  );
}
