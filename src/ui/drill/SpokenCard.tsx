import type { ReactNode } from 'react';
import type { Spoken } from '../../lessons/drill/questions';
import { type Localized, useLanguage, useMessages } from '../i18n';
import { Passage } from '../learn/Passage';
import { Text } from '../learn/Text';
import { Button } from '../widgets/Button';
import { MESSAGES } from './messages';
import { type CardProps, Choices, Sheet } from './parts';
import styles from './Round.module.css';

const GRADES = ['wrong', 'half', 'right'] as const;

export function SpokenCard({ spoken, ...card }: CardProps & { spoken: Localized<Spoken> }): ReactNode {
  const text = useMessages(MESSAGES);
  const { question, after, answer, versions = [] } = spoken[useLanguage()];
  return (
    <div className={styles.alone}>
      <Sheet {...card}>
        {after && (
          <p className={styles.context}>
            {text.after} {after}
          </p>
        )}
        <p className={styles.question}>
          <Text content={question} />
        </p>
        {card.isRevealed ? (
          <>
            <section className={styles.model} tabIndex={-1} ref={focusOnArrival}>
              <Passage blocks={[...answer, ...versions]} />
            </section>
            <p className={styles.context}>{text.howWasIt}</p>
            <Choices
              choices={GRADES}
              label={(grade) => text.grades[grade]}
              onChoose={card.onMark}
              markOf={card.mark && ((grade) => (grade === card.mark ? grade : undefined))}
            />
          </>
        ) : (
          <>
            <p className={styles.context}>{text.sayIt}</p>
            <Button variant="primary" onClick={card.onReveal}>
              {text.reveal}
            </Button>
          </>
        )}
      </Sheet>
    </div>
  );
}

/** The button that had the focus is gone. */
function focusOnArrival(element: HTMLElement | null): void {
  element?.focus();
}
