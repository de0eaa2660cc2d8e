import type { ReactNode } from 'react';
import type { Experiment } from '../../../engine/labs/traffic/experiment';
import type { TrafficPicture } from '../../../engine/labs/traffic/picture';
import { formatDuration, formatNumber, useLanguage, useMessages } from '../../i18n';
import { Swatch } from '../../widgets/chart/LineChart';
import { LabFrame } from '../LabFrame';
import { penOf } from './Charts';
import { Controls } from './Controls';
import { describePlan } from './describe-move';
import { Details } from './Details';
import { EXAMPLES } from './examples';
import { Flow } from './Flow';
import { MESSAGES } from './messages';
import { NAMES, planName, RUN_LETTERS } from './names';
import { usePlayback } from './playback';
import { RemedyPicker } from './RemedyPicker';
import { Results } from './Results';
import styles from './Traffic.module.css';
import { Transport } from './Transport';
import { type Bench, useExperiment } from './use-experiment';

function Welcome({ onChoose }: { onChoose: (experiment: Experiment) => void }): ReactNode {
  const text = useMessages(MESSAGES);
  const names = useMessages(NAMES);
  const language = useLanguage();
  return (
    <div className={styles.welcome}>
      <h2>{text.title}</h2>
      <p>{text.intro}</p>
      <div>
        {EXAMPLES.map((example) => (
          <button key={example.failure} type="button" onClick={() => onChoose(example)}>
            <strong>{names.failures[example.failure]}</strong>
            <span>{text.summaries[example.failure]}</span>
            <small>
              {planName(
                example.plans.flatMap(({ remedies }) => remedies),
                language,
              )}
            </small>
          </button>
        ))}
      </div>
    </div>
  );
}

function Story({
  picture: { experiment, settings, failureMs, progress },
}: {
  picture: TrafficPicture;
}): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const { failure, attack = 'random' } = experiment!;
  const time = (ms: number): string => formatDuration(ms, language);
  return (
    <p role="status" className={styles.story}>
      {text.stories[failure]({
        rate: formatNumber(settings.rate),
        products: formatNumber(settings.products),
        from: time(failureMs[0]),
        until: time(failureMs[1]),
        hotQuery: time(settings.hotQueryMs),
        attack,
      })}{' '}
      {progress > 0 && progress < 1 && text.stoppedAt(time(progress * settings.seconds * 1000))}
    </p>
  );
}

function Workings({
  bench,
  picture,
  experiment,
}: {
  bench: Bench;
  picture: TrafficPicture;
  experiment: Experiment;
}): ReactNode {
  const language = useLanguage();
  const playback = usePlayback(picture);
  const { runs, progress, settings, choices } = picture;
  return (
    <>
      <Controls bench={bench} experiment={experiment} picture={picture}>
        {progress === 1 && <Transport playback={playback} lengthMs={settings.seconds * 1000} />}
      </Controls>
      <RemedyPicker experiment={experiment} choices={choices} onChange={bench.run} />
      <div className={styles.picture} aria-busy={bench.isRunning} data-exported>
        <Story picture={picture} />
        <div className={styles.sideBySide}>
          {runs.map((run, index) => (
            <section key={index} className={styles.run}>
              <h3>
                <Swatch {...penOf(index, runs.length)} width={18} /> {RUN_LETTERS[index]} ·{' '}
                {describePlan(picture.experiment!.plans[index], language)}
              </h3>
              <Flow picture={picture} run={run} playback={playback} />
            </section>
          ))}
        </div>
        <Details
          key={picture.experiment?.opensOn}
          picture={picture}
          playback={playback}
          onFindHotKeys={bench.findHotKeys}
        />
        {progress > 0 && <Results runs={runs} />}
      </div>
    </>
  );
}

export default function TrafficPanel(): ReactNode {
  const bench = useExperiment();
  const { picture, experiment } = bench;
  return (
    <LabFrame className={styles.panel}>
      {picture &&
        (picture.experiment && experiment ? (
          <Workings bench={bench} picture={picture} experiment={experiment} />
        ) : (
          <Welcome onChoose={bench.run} />
        ))}
    </LabFrame>
  );
}
