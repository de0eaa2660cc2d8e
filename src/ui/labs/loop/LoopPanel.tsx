import { type ReactNode, useState } from 'react';
import type { LoopMove, LoopPicture } from '../../../engine/labs/loop/picture';
import type { Settings } from '../../../engine/labs/loop/settings';
import { useLanguage, useMessages } from '../../i18n';
import { Button } from '../../widgets/Button';
import { Select } from '../../widgets/Select';
import { useLab } from '../use-lab';
import { ByHand } from './ByHand';
import { EXAMPLES } from './examples';
import { formatMicros, isContrast } from './labels';
import styles from './Loop.module.css';
import { MESSAGES } from './messages';
import { RunDetails } from './RunDetails';
import { RunsTable } from './RunsTable';
import { SettingsForm } from './SettingsForm';
import { TraceView } from './TraceView';

type Topic = LoopPicture['topic'];
const TOPICS: Topic[] = ['runs', 'bytes'];

export default function LoopPanel(): ReactNode {
  const language = useLanguage();
  const text = useMessages(MESSAGES);
  const { picture, make } = useLab<LoopMove, LoopPicture>('loop');
  const [isRunning, setRunning] = useState(false);
  // A choice of topic lasts until the next move, which may come from a lesson.
  const [choice, setChoice] = useState<{ topic: Topic; picture: LoopPicture } | null>(null);
  if (picture === null) return <div className={styles.panel} data-roomy />;
  const topic = choice?.picture === picture ? choice.topic : picture.topic;
  const { shown } = picture;

  const runAll = async (runs: Partial<Settings>[]): Promise<void> => {
    setRunning(true);
    try {
      for (const changes of runs) await make({ kind: 'run', changes });
    } finally {
      setRunning(false);
    }
  };

  const bar = (
    <div className={styles.bar}>
      {TOPICS.map((each) => (
        <Button key={each} aria-pressed={each === topic} onClick={() => setChoice({ topic: each, picture })}>
          {text.topics[each]}
        </Button>
      ))}
      {topic === 'runs' && shown && (
        <>
          <span className={styles.badge}>{isContrast(shown.summary.settings) && <b>{text.notRedis}</b>}</span>
          <Select
            aria-label={text.examples}
            value=""
            disabled={isRunning}
            onChange={({ target }) => void runAll(EXAMPLES[Number(target.value)].runs)}
          >
            <option value="" disabled>
              {text.examples}
            </option>
            {EXAMPLES.map(({ title }, place) => (
              <option key={title.en} value={place}>
                {title[language]}
              </option>
            ))}
          </Select>
          <Button variant="quiet" onClick={() => void make({ kind: 'clear' })}>
            {text.clear}
          </Button>
        </>
      )}
    </div>
  );

  return (
    <div className={styles.panel} data-roomy>
      <div className={styles.columns} data-topic={topic}>
        <div className={styles.main}>
          {bar}
          {topic === 'bytes' && <ByHand picture={picture} make={make} />}
          {topic === 'runs' && shown === null && (
            <div className={styles.empty}>
              <p>{text.intro}</p>
              {EXAMPLES.map(({ title, runs }) => (
                <Button key={title.en} disabled={isRunning} onClick={() => void runAll(runs)}>
                  {title[language]}
                </Button>
              ))}
            </div>
          )}
          {topic === 'runs' && shown !== null && (
            <>
              {shown.summary.cutShort && (
                <p className={styles.warning} role="alert">
                  {text.cutShort[shown.summary.cutShort](formatMicros(shown.summary.endedAt, language))}
                </p>
              )}
              <TraceView key={JSON.stringify(shown.summary.settings)} run={shown} />
              <RunsTable picture={picture} onShow={(number) => void make({ kind: 'show', number })} />
              <RunDetails summary={shown.summary} />
            </>
          )}
        </div>
        {topic === 'runs' && (
          <SettingsForm picture={picture} isRunning={isRunning} onRun={(changes) => void runAll([changes])} />
        )}
      </div>
    </div>
  );
}
