import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Cue } from '../../lessons/attempt';
import type { ClaimBlock, PredictBlock, TaskBlock } from '../../lessons/prose';
import { useMessages } from '../i18n';
import { Icon } from '../widgets/Icon';
import styles from './Boxes.module.css';
import { MESSAGES } from './messages';
import { Passage } from './Passage';
import { Script } from './Script';
import { useStep, useStepPlayer } from './step-context';
import { Text } from './Text';

/** Something that appears in answer to the learner, and so must not do it below the pane's edge. */
function Feedback({ tone, children }: { tone: 'good' | 'bad' | 'hint'; children: ReactNode }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    element.current!.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <div ref={element} className={styles.feedback} data-tone={tone}>
      {children}
    </div>
  );
}

export function PredictBox({ question, options }: PredictBlock): ReactNode {
  const text = useMessages(MESSAGES);
  const player = useStepPlayer();
  const { snapshot, guess, verdict, playing } = useStep();
  const stateOf = (id: string): 'open' | 'right' | 'wrong' | 'other' => {
    if (!verdict) return 'open';
    return id === verdict.option ? 'right' : id === guess ? 'wrong' : 'other';
  };
  return (
    <section className={styles.box} aria-label={text.predict}>
      <h3>{text.predict}</h3>
      <Passage blocks={question} />
      {snapshot?.prediction.length !== 0 && <Script cues={snapshot?.prediction} />}
      <div className={styles.options} aria-live="polite">
        {options.map(({ id, label, explanation }, index) => {
          const state = stateOf(id);
          const isExplained = state === 'right' || state === 'wrong';
          return (
            <div key={id} className={styles.option} data-state={state}>
              <button
                aria-pressed={id === guess}
                aria-disabled={playing || verdict !== null}
                onClick={() => verdict ?? void player.predict(id)}
              >
                <span className={styles.mark} aria-hidden>
                  {isExplained ? <Icon name={state === 'right' ? 'check' : 'cross'} /> : 'ABCDEF'[index]}
                </span>
                <span>
                  <Text content={label} />
                </span>
                {isExplained && <small>{state === 'right' ? text.happened : text.yourGuess}</small>}
              </button>
              {isExplained && (
                <Feedback tone={state === 'right' ? 'good' : 'bad'}>
                  <Passage blocks={explanation} />
                </Feedback>
              )}
            </div>
          );
        })}
      </div>
      <div className={styles.actions}>
        <button
          data-cue={verdict ? undefined : 'once'}
          aria-disabled={playing}
          onClick={() => void player.predict(guess)}
        >
          {verdict ? text.again : text.justShow}
        </button>
      </div>
    </section>
  );
}

export function Goals({ goals }: Pick<TaskBlock, 'goals'>): ReactNode {
  const text = useMessages(MESSAGES);
  const { snapshot } = useStep();
  return (
    <ul className={styles.goals} aria-live="polite">
      {goals.map(({ id, label, miss }) => {
        const isMet = snapshot?.metGoals.includes(id) ?? false;
        return (
          <li key={id} data-state={isMet ? 'right' : 'open'}>
            <span className={styles.mark} role="img" aria-label={isMet ? text.met : text.unmet}>
              {isMet && <Icon name="check" />}
            </span>
            <div>
              <Text content={label} />
              {miss && snapshot?.missedGoals.includes(id) && (
                <Feedback tone="hint">
                  <Text content={miss} />
                </Feedback>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

export function TaskBox({ intro, goals, hints, done }: TaskBlock): ReactNode {
  const text = useMessages(MESSAGES);
  const player = useStepPlayer();
  const { snapshot, playing } = useStep();
  const [hintCount, setHintCount] = useState(0);
  const [solution, setSolution] = useState<Cue[]>();
  const isDone = snapshot?.metGoals.length === goals.length;
  const solve = (): void => {
    setSolution(snapshot?.solution);
    void player.solve();
  };
  return (
    <section className={styles.box} aria-label={text.task} data-done={isDone}>
      <h3>{text.task}</h3>
      <Passage blocks={intro} />
      <Goals goals={goals} />
      {hints.slice(0, isDone ? 0 : hintCount).map((hint, index) => (
        <Feedback key={index} tone="hint">
          <Text content={hint} />
        </Feedback>
      ))}
      {solution && <Script cues={solution} />}
      {isDone && (
        <Feedback tone="good">
          <Text content={done} />
        </Feedback>
      )}
      <div className={styles.actions}>
        {!isDone && hintCount < hints.length && (
          <button onClick={() => setHintCount(hintCount + 1)}>
            {hintCount === 0 ? text.hint : text.anotherHint}
          </button>
        )}
        <button data-cue="once" aria-disabled={playing} onClick={solve}>
          {text.solution}
        </button>
        <button aria-disabled={playing} onClick={() => void player.restartTask()}>
          {text.restart}
        </button>
      </div>
    </section>
  );
}

export function ClaimBox({
  verdict,
  claim,
  truth,
  children,
}: ClaimBlock & { children?: ReactNode }): ReactNode {
  const text = useMessages(MESSAGES);
  return (
    <section className={styles.claim} role="note" aria-label={text.claim}>
      <div>
        <h3>
          {text.claim} <mark data-verdict={verdict}>{text.verdicts[verdict]}</mark>
        </h3>
        <q>
          <Text content={claim} />
        </q>
      </div>
      <div>
        <h3>{text.truth}</h3>
        <Passage blocks={truth} />
        {children}
      </div>
    </section>
  );
}
