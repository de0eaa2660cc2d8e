import { type ReactNode, use, useEffect, useMemo } from 'react';
import { type CourseEntry, loadTranslations } from '../../lessons/course';
import type { Prose } from '../../lessons/prose';
import { lessonLink } from '../app/route';
import { showEditor } from '../editor/mode';
import { useLanguage, useMessages } from '../i18n';
import { engine, sessions } from '../state/sessions';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { Workbench } from '../workbench/Workbench';
import { InterviewBody } from './InterviewBody';
import styles from './Lesson.module.css';
import { MESSAGES } from './messages';
import { useFollowingLesson } from './path';
import { useFinishedSteps } from './progress';
import { Scroller } from './Scroller';
import { StepContext, useStep, useStepPlayer } from './step-context';
import { StepPlayer } from './step-player';
import { DetourNotice, StepBanner, StepBody } from './StepBody';
import { useStepConfigFile } from './use-step-config-file';

const session = sessions.lesson;

interface PageProps {
  entry: CourseEntry;
  /** From 1. The page after the last step is the interview. */
  page: number;
}

function Heading({ entry, page, prose }: PageProps & { prose: Prose }): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const finished = useFinishedSteps()(entry);
  const interviewPage = prose.steps.length + 1;
  const linkTo = (number: number): { href: string; 'aria-current'?: 'step' } => ({
    href: lessonLink(entry.id, number),
    'aria-current': number === page ? 'step' : undefined,
  });
  return (
    <header className={styles.heading}>
      <a className={styles.chapter} href="#/learn">
        <Icon name="back" /> {entry.chapter.title[language]}
      </a>
      <h1>{prose.title}</h1>
      <nav className={styles.steps} aria-label={text.steps}>
        {prose.steps.map(({ id, title }, index) => (
          <a
            key={id}
            {...linkTo(index + 1)}
            data-done={finished[index]}
            title={title}
            aria-label={text.step(index + 1, title, finished[index])}
          >
            {finished[index] && index + 1 !== page ? <Icon name="check" /> : index + 1}
          </a>
        ))}
        <a {...linkTo(interviewPage)} className={styles.interviewTab}>
          {text.interviewTab}
        </a>
      </nav>
      {(page === 1 || page === interviewPage) && <p className={styles.question}>{prose.question}</p>}
    </header>
  );
}

function Footer({ entry, page }: PageProps): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const player = useStepPlayer();
  const { playing } = useStep();
  const stepCount = entry.card.en.stepIds.length;
  const following = useFollowingLesson(entry);
  let next = { href: lessonLink(entry.id, page + 1), label: page < stepCount ? text.next : text.interview };
  if (page > stepCount) {
    next = following
      ? { href: lessonLink(following.id), label: text.nextLesson(following.card[language].title) }
      : { href: '#/learn', label: text.allLessons };
  }
  return (
    <footer className={styles.footer}>
      {page > 1 && (
        <a data-cue-back href={lessonLink(entry.id, page - 1)}>
          <Icon name="back" /> {text.previous}
        </a>
      )}
      {page <= stepCount && (
        <Button variant="quiet" aria-disabled={playing} onClick={() => void player.reset()}>
          {text.resetStep}
        </Button>
      )}
      <a data-cue className={styles.next} href={next.href}>
        {next.label} <Icon name="arrow" />
      </a>
    </footer>
  );
}

function Pane({ entry, page, prose }: PageProps & { prose: Prose }): ReactNode {
  const { playing, snapshot } = useStep();
  useStepConfigFile();
  const step = prose.steps.at(page - 1);
  return (
    <article className={styles.lesson} aria-busy={playing || !snapshot}>
      <Scroller page={`${entry.id}/${page}`}>
        <Heading entry={entry} page={page} prose={prose} />
        <div key={page} className={styles.body}>
          {step ? (
            <StepBody lesson={entry.id} step={step} />
          ) : (
            <InterviewBody lesson={entry.id} prose={prose} />
          )}
        </div>
      </Scroller>
      {step && <DetourNotice />}
      <Footer entry={entry} page={page} />
    </article>
  );
}

export function LessonPage({ entry, page }: PageProps): ReactNode {
  const text = useMessages(MESSAGES);
  const prose = use(loadTranslations(entry))[useLanguage()];
  const step = prose.steps.at(page - 1);
  const isStep = step !== undefined;
  // Beside the interview stands the second step's world, to try things in: the first is only a warm-up.
  const player = useMemo(
    () => new StepPlayer(engine, session, { lesson: entry.id, index: isStep ? page - 1 : 1 }),
    [entry, page, isStep],
  );
  // An editor left open by another lesson would crowd out this one's consoles.
  useEffect(() => showEditor(session, undefined), [entry]);
  useEffect(() => {
    session.showPane('side');
    return player.open();
  }, [player]);

  return (
    <StepContext value={player}>
      <Workbench session={session} sideTitle={text.lesson} banner={step && <StepBanner step={step} />}>
        <Pane entry={entry} page={page} prose={prose} />
      </Workbench>
    </StepContext>
  );
}
