import { type ReactNode, useEffect, useRef } from 'react';
import type { Mark } from '../../lessons/drill/marks';
import { type Bilingual, inlines } from '../../lessons/drill/wording';
import { useLanguage, useMessages } from '../i18n';
import { Text } from '../learn/Text';
import { Icon } from '../widgets/Icon';
import { MESSAGES } from './messages';
import styles from './Round.module.css';

export interface CardProps {
  header: ReactNode;
  footer: ReactNode;
  /** Undefined until the question is answered. */
  mark: Mark | undefined;
  onMark: (mark: Mark) => void;
  /** Whether the answer is on show, which stops the clock. */
  isRevealed: boolean;
  onReveal: () => void;
}

export function Worded({ text }: { text: Bilingual }): ReactNode {
  return <Text content={inlines(text[useLanguage()])} />;
}

/** A question between the round's header and footer. The keyboard and a screen reader start at its heading. */
export function Sheet({
  header,
  footer,
  children,
}: Pick<CardProps, 'header' | 'footer'> & { children: ReactNode }): ReactNode {
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!element.current!.contains(document.activeElement)) element.current!.querySelector('h1')!.focus();
  }, []);
  return (
    <article ref={element} className={styles.sheet}>
      {header}
      {children}
      {footer}
    </article>
  );
}

export function MarkRow({ marks, count }: { marks: Mark[]; count: number }): ReactNode {
  return (
    <div className={styles.markRow} aria-hidden>
      {Array.from({ length: count }, (_, index) => (
        <i key={index} data-mark={marks.at(index)} />
      ))}
    </div>
  );
}

export function Feedback({ mark, children }: { mark: Mark; children: ReactNode }): ReactNode {
  const text = useMessages(MESSAGES);
  return (
    <section className={styles.feedback} data-mark={mark} role="alert">
      <h2>{text.marks[mark]}</h2>
      {children}
    </section>
  );
}

interface ChoicesProps<Choice> {
  choices: readonly Choice[];
  label: (choice: Choice) => ReactNode;
  onChoose: (choice: Choice) => void;
  /** Once the question is answered, how each choice is marked, if it is. */
  markOf?: (choice: Choice) => Mark | undefined;
}

export function Choices<Choice extends string>({
  choices,
  label,
  onChoose,
  markOf,
}: ChoicesProps<Choice>): ReactNode {
  return (
    <div className={styles.choices} role="group" aria-label={useMessages(MESSAGES).yourAnswer}>
      {choices.map((choice) => {
        const mark = markOf?.(choice);
        return (
          <button
            key={choice}
            data-mark={mark}
            disabled={markOf !== undefined}
            onClick={() => onChoose(choice)}
          >
            {label(choice)}
            {(mark === 'right' || mark === 'wrong') && <Icon name={mark === 'right' ? 'check' : 'cross'} />}
          </button>
        );
      })}
    </div>
  );
}
