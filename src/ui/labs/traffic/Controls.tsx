import { type ReactNode, useState } from 'react';
import type { Attack, Experiment, Failure, Settings } from '../../../engine/labs/traffic/experiment';
import type { TrafficPicture } from '../../../engine/labs/traffic/picture';
import { useLanguage, useMessages } from '../../i18n';
import { Button } from '../../widgets/Button';
import { Select } from '../../widgets/Select';
import styles from './Controls.module.css';
import { describeMove } from './describe-move';
import { EXAMPLES } from './examples';
import { MESSAGES } from './messages';
import { NAMES } from './names';
import { NumberField } from './NumberField';
import type { Bench } from './use-experiment';

interface ControlsProps {
  bench: Bench;
  experiment: Experiment;
  picture: TrafficPicture;
  /** Goes at the end of the row. */
  children: ReactNode;
}

function optionsOf(names: Record<string, string>): ReactNode {
  return Object.entries(names).map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));
}

/** What breaks, and the settings that both runs share. Every change runs at once. */
export function Controls({
  bench,
  experiment,
  picture: { choices, progress },
  children,
}: ControlsProps): ReactNode {
  const text = useMessages(MESSAGES);
  const names = useMessages(NAMES);
  const language = useLanguage();
  const [showsSettings, setShowsSettings] = useState(false);
  const { failure, attack = 'random', settings, offered } = experiment;
  const change = (changes: Partial<Experiment>): void => bench.run({ ...experiment, ...changes });
  // A task's goals count only under the conditions that it sets.
  const isTask = offered !== undefined && offered.length > 0;
  const isPartial = progress > 0 && progress < 1;

  return (
    <>
      <div className={styles.row}>
        <Select
          aria-label={text.failure}
          value={failure}
          disabled={isTask}
          onChange={({ target }) => change({ failure: target.value as Failure })}
        >
          {optionsOf(names.failures)}
        </Select>
        {failure === 'penetration' && (
          <Select
            aria-label={text.attack}
            value={attack}
            disabled={isTask}
            onChange={({ target }) => change({ attack: target.value as Attack })}
          >
            {optionsOf(names.attacks)}
          </Select>
        )}
        <Button aria-expanded={showsSettings} onClick={() => setShowsSettings(!showsSettings)}>
          {text.settings}
        </Button>
        {offered === undefined && (
          <Select
            aria-label={text.examples}
            value=""
            onChange={({ target }) => bench.run(EXAMPLES[Number(target.value)])}
          >
            <option value="" hidden>
              {text.examples}
            </option>
            {EXAMPLES.map((example, index) => (
              <option key={index} value={index}>
                {describeMove({ kind: 'run', experiment: example }, language)}
              </option>
            ))}
          </Select>
        )}
        {(bench.isRunning || progress < 1) && (
          <Button
            variant={bench.isRunning ? 'plain' : 'primary'}
            onClick={bench.isRunning ? bench.cancel : bench.resume}
          >
            {bench.isRunning ? text.cancel : isPartial ? text.resume : text.run}
          </Button>
        )}
        {bench.isRunning ? (
          <progress aria-label={text.running} value={isPartial ? progress : undefined} />
        ) : (
          children
        )}
      </div>
      {showsSettings && (
        <fieldset aria-label={text.settings} className={styles.settings} disabled={isTask}>
          {isTask && <small>{text.fixed}</small>}
          {(Object.keys(choices.settings) as (keyof Settings)[]).map((name) => (
            <NumberField
              key={name}
              name={names.numbers[name]}
              value={settings?.[name] ?? choices.settings[name].usual}
              bounds={choices.settings[name]}
              onChange={(value) => change({ settings: { ...settings, [name]: value } })}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}
