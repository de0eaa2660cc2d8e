import type { ReactNode } from 'react';
import { CHAPTERS } from '../../lessons/chapters';
import { COURSE, type CourseEntry } from '../../lessons/course';
import { lessonLink } from '../app/route';
import { useLanguage, useMessages } from '../i18n';
import { Icon } from '../widgets/Icon';
import styles from './CoursePage.module.css';
import { MESSAGES } from './messages';
import { useFinishedSteps } from './progress';

/** The first unfinished step, or the start of a lesson that has none. */
function resumeLink({ id }: CourseEntry, finished: boolean[]): string {
  return lessonLink(id, Math.max(finished.indexOf(false), 0) + 1);
}

function LessonCard({ entry, finished }: { entry: CourseEntry; finished: boolean[] }): ReactNode {
  const text = useMessages(MESSAGES);
  const { title, question } = entry.card[useLanguage()];
  const done = finished.filter(Boolean).length;
  return (
    <li className={styles.card}>
      <h3>
        <a href={resumeLink(entry, finished)}>{title}</a>
      </h3>
      <p>{question}</p>
      <div className={styles.progress} aria-hidden>
        {finished.map((isDone, index) => (
          <i key={index} data-done={isDone} />
        ))}
      </div>
      <footer>
        <span>
          {done === finished.length ? text.finished : text.stepsDone(done, finished.length)} ·{' '}
          {text.minutes(entry.minutes)}
        </span>
        <a href={lessonLink(entry.id, finished.length + 1)}>{text.interviewLink}</a>
      </footer>
    </li>
  );
}

export function CoursePage(): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const finishedSteps = useFinishedSteps();
  const unfinished = COURSE.filter((entry) => finishedSteps(entry).includes(false));
  const isBegun = (entry: CourseEntry): boolean => finishedSteps(entry).includes(true);
  const upNext = unfinished.find(isBegun) ?? unfinished.at(0);
  return (
    <div className={styles.scroller}>
      <div className={styles.course}>
        <h1>{text.course}</h1>
        <p className={styles.intro}>{text.courseIntro}</p>
        {upNext && (
          <a className={styles.resume} href={resumeLink(upNext, finishedSteps(upNext))}>
            {COURSE.some(isBegun) ? text.resume : text.start} · {upNext.card[language].title}
            <Icon name="arrow" />
          </a>
        )}
        {CHAPTERS.map((chapter, index) => (
          <section key={chapter.id}>
            <h2>
              <span>{index + 1}</span> {chapter.title[language]}
            </h2>
            <ol className={styles.cards}>
              {COURSE.filter((entry) => entry.chapter === chapter).map((entry) => (
                <LessonCard key={entry.id} entry={entry} finished={finishedSteps(entry)} />
              ))}
            </ol>
          </section>
        ))}
      </div>
    </div>
  );
}
