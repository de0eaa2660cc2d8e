import type { ReactNode } from 'react';
import type { CourseEntry } from '../../lessons/course';
import { lessonLink } from '../app/route';
import { useLanguage, useMessages } from '../i18n';
import { COURSE_MESSAGES } from './course-messages';
import styles from './CoursePage.module.css';
import { useFinishedSteps } from './progress';

/** The first unfinished step, or the start of a lesson that has none. */
export function resumeLink({ id }: CourseEntry, finished: boolean[]): string {
  return lessonLink(id, Math.max(finished.indexOf(false), 0) + 1);
}

/** `foundOn` is the page on which a search found its words. The card then leads there. */
export function LessonCard({ entry, foundOn }: { entry: CourseEntry; foundOn?: number | null }): ReactNode {
  const text = useMessages(COURSE_MESSAGES);
  const { title, question } = entry.card[useLanguage()];
  const finished = useFinishedSteps()(entry);
  const done = finished.filter(Boolean).length;
  return (
    <li className={styles.card}>
      <h3>
        <a href={foundOn ? lessonLink(entry.id, foundOn) : resumeLink(entry, finished)}>{title}</a>
      </h3>
      <p>{question}</p>
      {foundOn && (
        <small>{foundOn > finished.length ? text.foundInInterview : text.foundInStep(foundOn)}</small>
      )}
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
