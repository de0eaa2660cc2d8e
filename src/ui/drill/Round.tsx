import { type ReactNode, useEffect, useState } from 'react';
import { deal, type Dealt } from '../../lessons/drill/deal';
import type { Mark } from '../../lessons/drill/marks';
import type { Question } from '../../lessons/drill/questions';
import { lessonLink } from '../app/route';
import { formatClock, useLanguage, useMessages } from '../i18n';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { ClaimCard } from './ClaimCard';
import { MESSAGES } from './messages';
import { type CardProps, MarkRow } from './parts';
import { PuzzleCard } from './PuzzleCard';
import { Result } from './Result';
import { recordReview, readReviews, storedReviews, timesUntilDue } from './reviews';
import styles from './Round.module.css';
import { freshSeed, type RoundPlan } from './round-link';
import { keepSitting, keptSitting, type Sitting } from './sitting';
import { SpokenCard } from './SpokenCard';
import { MINUTES_PER_QUESTION, useCountdown } from './use-countdown';

interface RoundProps {
  plan: RoundPlan;
  questions: Question[];
  onAnother: () => void;
}

function Card({ question, ...card }: CardProps & { question: Dealt }): ReactNode {
  switch (question.kind) {
    case 'puzzle':
      return <PuzzleCard {...card} name={question.name} seed={question.seed} />;
    case 'claim':
      return <ClaimCard {...card} claim={question.claim} />;
    case 'spoken':
      return <SpokenCard {...card} spoken={question.text} />;
  }
}

function newSitting({ mode, seed }: RoundPlan, questions: Question[]): Sitting {
  const followsReviews = mode === 'practice' && seed === undefined;
  const dueIn = followsReviews ? timesUntilDue(readReviews(storedReviews.get())) : undefined;
  return { round: deal(questions, seed ?? freshSeed(), dueIn), marks: [], spentSeconds: 0 };
}

export function Round({ plan, questions, onAnother }: RoundProps): ReactNode {
  const { mode } = plan;
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const [start] = useState(() => keptSitting(questions) ?? newSitting(plan, questions));
  const [address] = useState(location.hash);
  const { round } = start;
  const [marks, setMarks] = useState(start.marks);
  const [index, setIndex] = useState(start.marks.length);
  const [isRevealed, setRevealed] = useState(false);
  const question = round.at(index);
  const isThinking = mode === 'mock' && question !== undefined && !isRevealed;
  const allowedSeconds = round.length * MINUTES_PER_QUESTION * 60;
  const secondsLeft = useCountdown(Math.max(0, allowedSeconds - start.spentSeconds), isThinking);
  const spentSeconds = allowedSeconds - secondsLeft;
  useEffect(() => {
    // The clock may tick once more while the next page loads, and by then the entry is that page's.
    if (location.hash === address) keepSitting({ round, marks, spentSeconds });
  }, [address, round, marks, spentSeconds]);
  if (!question || secondsLeft === 0) return <Result round={round} marks={marks} onAnother={onAnother} />;

  const mark = marks.at(index);
  const onMark = (given: Mark): void => {
    recordReview(question.id, given);
    setMarks([...marks, given]);
    setRevealed(true);
  };
  const goOn = (): void => {
    setIndex(index + 1);
    setRevealed(false);
  };
  const header = (
    <header className={styles.header}>
      <a href="#/drill">
        <Icon name="back" /> {text.modes[mode]}
      </a>
      {mode === 'mock' && (
        <span role="timer" aria-label={text.timeLeft} data-low={secondsLeft <= 60}>
          <Icon name={isThinking ? 'clock' : 'pause'} /> {formatClock(secondsLeft * 1000).split('.')[0]}
        </span>
      )}
      <MarkRow marks={marks} count={round.length} />
      <h1 tabIndex={-1}>
        {text.place(index + 1, round.length)} · {text.kinds[question.kind]}
      </h1>
    </header>
  );
  const footer = mark && (
    <footer className={styles.footer}>
      {/* A new tab, so that the round is not lost. */}
      <a href={lessonLink(question.lesson.id)} target="_blank">
        {text.lesson(question.lesson.card[language].title)}
      </a>
      <Button variant="primary" autoFocus onClick={goOn}>
        {index + 1 < round.length ? text.next : text.finish} <Icon name="arrow" />
      </Button>
    </footer>
  );
  const onReveal = (): void => setRevealed(true);
  return <Card key={index} {...{ question, header, footer, mark, onMark, isRevealed, onReveal }} />;
}
