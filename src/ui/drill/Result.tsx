import type { ReactNode } from 'react';
import type { Dealt } from '../../lessons/drill/deal';
import { type Mark, pointsOf, weakTopics } from '../../lessons/drill/marks';
import { lessonLink } from '../app/route';
import { useLanguage, useMessages } from '../i18n';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { MESSAGES } from './messages';
import { MarkRow, Sheet } from './parts';
import styles from './Round.module.css';
import { roundLink } from './round-link';

interface ResultProps {
  round: Dealt[];
  /** Fewer than the questions, if time ran out. */
  marks: Mark[];
  onAnother: () => void;
}

export function Result({ round, marks, onAnother }: ResultProps): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const topics = weakTopics(round, marks);
  const practice = roundLink({ mode: 'practice', lessons: topics.map(({ lesson }) => lesson.id) });
  const header = (
    <header className={styles.header}>
      <a href="#/drill">
        <Icon name="back" /> {text.drill}
      </a>
      <MarkRow marks={marks} count={round.length} />
      <h1 tabIndex={-1} className={styles.score}>
        {text.score(pointsOf(marks), round.length)}
      </h1>
    </header>
  );
  const footer = (
    <footer className={styles.footer}>
      {topics.length > 0 && practice !== location.hash && <a href={practice}>{text.practiseThese}</a>}
      <Button variant="primary" onClick={onAnother}>
        {text.anotherRound}
      </Button>
    </footer>
  );
  return (
    <div className={styles.alone}>
      <Sheet header={header} footer={footer}>
        {marks.length < round.length && <p>{text.timeUp(round.length - marks.length)}</p>}
        <h2>{text.weakTopics}</h2>
        {topics.length === 0 && <p>{text.noWeakTopics}</p>}
        <ul className={styles.topics}>
          {topics.map((topic) => (
            <li key={topic.lesson.id}>
              <a href={lessonLink(topic.lesson.id)}>{topic.lesson.card[language].title}</a>
              <span>{text.score(pointsOf(topic.marks), topic.marks.length)}</span>
            </li>
          ))}
        </ul>
      </Sheet>
    </div>
  );
}
