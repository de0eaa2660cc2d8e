import { type ReactNode, useState } from 'react';
import { questionsOf } from '../../lessons/drill/questions';
import { useMessages } from '../i18n';
import { useTranslations } from '../learn/use-translations';
import { Notice } from '../widgets/Notice';
import { Menu } from './Menu';
import { MESSAGES } from './messages';
import { Round } from './Round';
import { lessonsIn, readRoundLink, roundLink, type RoundPlan } from './round-link';
import { keepSitting } from './sitting';

function Rounds({ plan }: { plan: RoundPlan }): ReactNode {
  const lessons = lessonsIn(plan);
  const texts = useTranslations(lessons);
  const [count, setCount] = useState(0);
  const questions = lessons.flatMap((lesson, index) => questionsOf(lesson, texts[index]));
  const playAnother = (): void => {
    if (plan.seed !== undefined) return location.assign(roundLink({ ...plan, seed: undefined }));
    keepSitting(null);
    setCount(count + 1);
  };
  return <Round key={count} plan={plan} questions={questions} onAnother={playAnother} />;
}

export default function DrillPage({ round }: { round?: string }): ReactNode {
  const text = useMessages(MESSAGES);
  if (round === undefined) return <Menu />;
  const plan = readRoundLink(round);
  if (plan) return <Rounds key={round} plan={plan} />;
  return (
    <Notice role="alert">
      <p>{text.badLink}</p>
      <a href="#/drill">{text.toMenu}</a>
    </Notice>
  );
}
