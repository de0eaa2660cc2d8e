import { type ReactNode, useState } from 'react';
import type { Experiment, Plan, Remedy } from '../../../engine/labs/traffic/experiment';
import type { Choices } from '../../../engine/labs/traffic/picture';
import { useMessages } from '../../i18n';
import { Button } from '../../widgets/Button';
import styles from './Controls.module.css';
import { MESSAGES } from './messages';
import { NAMES, RUN_LETTERS, tuningsOf } from './names';
import { NumberField } from './NumberField';

interface RemedyPickerProps {
  experiment: Experiment;
  choices: Choices;
  onChange: (experiment: Experiment) => void;
}

export function RemedyPicker({ experiment, choices, onChange }: RemedyPickerProps): ReactNode {
  const text = useMessages(MESSAGES);
  const names = useMessages(NAMES);
  const [wantedRun, setWantedRun] = useState(1);
  const [explained, setExplained] = useState<Remedy | null>(null);
  const all = Object.keys(names.remedies) as Remedy[];
  const { plans, offered = all } = experiment;
  if (offered.length === 0) return null;

  const run = Math.min(wantedRun, plans.length - 1);
  const { remedies, tuning } = plans[run];
  const change = (changes: Partial<Plan>): void =>
    onChange({ ...experiment, plans: plans.with(run, { ...plans[run], ...changes }) });
  const toggle = (toggled: Remedy): void =>
    change({ remedies: all.filter((remedy) => remedies.includes(remedy) !== (remedy === toggled)) });
  const hinted = explained && offered.includes(explained) ? explained : remedies.at(-1);

  return (
    <div className={styles.picker}>
      <div
        role="group"
        aria-label={`${text.remediesOf} ${text.runName(RUN_LETTERS[run])}`}
        className={styles.remedies}
      >
        {plans.length > 1 && (
          <span className={styles.switch}>
            {text.remediesOf}
            {RUN_LETTERS.map((letter, index) => (
              <Button
                key={letter}
                aria-label={text.runName(letter)}
                aria-pressed={index === run}
                onClick={() => setWantedRun(index)}
              >
                {letter}
              </Button>
            ))}
          </span>
        )}
        {offered.map((remedy) => (
          <label
            key={remedy}
            className={styles.remedy}
            onPointerEnter={() => setExplained(remedy)}
            onPointerLeave={() => setExplained(null)}
          >
            <input
              type="checkbox"
              aria-description={names.remedies[remedy][1]}
              checked={remedies.includes(remedy)}
              onChange={() => toggle(remedy)}
              onFocus={() => setExplained(remedy)}
              onBlur={() => setExplained(null)}
            />
            {names.remedies[remedy][0]}
          </label>
        ))}
      </div>
      <div className={styles.tuning}>
        {tuningsOf(remedies).map((name) => (
          <NumberField
            key={`${run} ${name}`}
            name={names.numbers[name]}
            value={tuning?.[name] ?? choices.tuning[name].usual}
            bounds={choices.tuning[name]}
            onChange={(value) => change({ tuning: { ...tuning, [name]: value } })}
          />
        ))}
        <p className={styles.hint}>
          {hinted ? (
            <>
              <b>{names.remedies[hinted][0]}</b> {names.remedies[hinted][1]}
            </>
          ) : (
            text.pickHint
          )}
        </p>
      </div>
    </div>
  );
}
