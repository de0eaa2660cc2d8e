import type { ReactNode } from 'react';
import type { Experiment } from '../../lessons/drill/pose';
import { useMessages } from '../i18n';
import { createSession } from '../state/sessions';
import { Button } from '../widgets/Button';
import { Workbench } from '../workbench/Workbench';
import { MESSAGES } from './messages';
import styles from './Round.module.css';

export const session = createSession('drill');

/** Plays an experiment from its set-up, whatever the learner has typed since. */
export async function play({ seed, setup, cues, stage }: Experiment): Promise<void> {
  await session.load({ seed, setup, ...stage });
  await session.run(cues.map(({ action }) => action));
}

/** A question beside the stage. On a phone, where only one of them fits, `summary` stands above the stage. */
export function Bench({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const text = useMessages(MESSAGES);
  const banner = (
    <div className={styles.banner}>
      <span>{summary}</span>
      <Button onClick={() => session.showPane('side')}>{text.backToQuestion}</Button>
    </div>
  );
  return (
    <Workbench session={session} sideTitle={text.question} banner={banner}>
      {children}
    </Workbench>
  );
}
