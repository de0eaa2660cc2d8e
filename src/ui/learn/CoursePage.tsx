import { type ReactNode, Suspense, useEffect, useState } from 'react';
import { CHAPTERS } from '../../lessons/chapters';
import { COURSE, type CourseEntry } from '../../lessons/course';
import { minutesOf, sevenDayPath, twoHourPath } from '../../lessons/study-paths';
import { roundLink } from '../drill/round-link';
import { type Language, useLanguage, useMessages } from '../i18n';
import { engine } from '../state/sessions';
import { Icon } from '../widgets/Icon';
import { COURSE_MESSAGES } from './course-messages';
import styles from './CoursePage.module.css';
import { LessonCard, resumeLink } from './LessonCard';
import { chosenPath, type Path, PATHS } from './path';
import { useFinishedSteps, useLatestLesson } from './progress';
import { SearchResults } from './SearchResults';

interface Group {
  title: string;
  lessons: CourseEntry[];
}

function groupsOf(path: Path, language: Language): Group[] {
  const text = COURSE_MESSAGES[language];
  switch (path) {
    case 'chapters':
      return CHAPTERS.map((chapter, index) => ({
        title: `${index + 1}. ${chapter.title[language]}`,
        lessons: COURSE.filter((entry) => entry.chapter === chapter),
      }));
    case 'twoHours':
      return [{ title: text.mostAsked, lessons: twoHourPath(COURSE) }];
    case 'sevenDays':
      return sevenDayPath(COURSE).map((lessons, index) => ({ title: text.day(index + 1), lessons }));
  }
}

function GroupSection({ title, lessons }: Group): ReactNode {
  const text = useMessages(COURSE_MESSAGES);
  const finishedSteps = useFinishedSteps();
  const done = lessons.filter((entry) => !finishedSteps(entry).includes(false)).length;
  return (
    <section>
      <header className={styles.group}>
        <h2>{title}</h2>
        <span>
          {text.lessonsDone(done, lessons.length)} · {text.minutes(minutesOf(lessons))}
        </span>
        <a href={roundLink({ mode: 'practice', lessons: lessons.map(({ id }) => id) })}>{text.drillThese}</a>
      </header>
      <ol className={styles.cards}>
        {lessons.map((entry) => (
          <LessonCard key={entry.id} entry={entry} />
        ))}
      </ol>
    </section>
  );
}

/** Leads to the lesson that was last worked on, or else to the first of these that is unfinished. */
function Resume({ lessons }: { lessons: CourseEntry[] }): ReactNode {
  const text = useMessages(COURSE_MESSAGES);
  const language = useLanguage();
  const finishedSteps = useFinishedSteps();
  const latest = useLatestLesson();
  const unfinished = lessons.filter((entry) => finishedSteps(entry).includes(false));
  const upNext = unfinished.find(({ id }) => id === latest) ?? unfinished.at(0);
  if (!upNext) return null;
  return (
    <a className={styles.resume} href={resumeLink(upNext, finishedSteps(upNext))}>
      {latest ? text.resume : text.start} · {upNext.card[language].title}
      <Icon name="arrow" />
    </a>
  );
}

export function CoursePage(): ReactNode {
  useEffect(() => {
    // Should this fail, so will the lesson, which can say so.
    engine.prepareForLessons().catch(() => undefined);
  }, []);
  const text = useMessages(COURSE_MESSAGES);
  const path = chosenPath.use();
  const [query, setQuery] = useState('');
  const groups = groupsOf(path, useLanguage()).filter(({ lessons }) => lessons.length > 0);
  const choose = (chosen: Path): void => {
    chosenPath.set(chosen);
    setQuery('');
  };
  return (
    <div className={styles.scroller}>
      <div className={styles.course}>
        <h1>{text.course}</h1>
        <p className={styles.intro}>{text.intro}</p>
        <div className={styles.row}>
          <Resume lessons={groups.flatMap(({ lessons }) => lessons)} />
          <a href="#/revision">{text.sheet}</a>
        </div>
        <div className={styles.tools}>
          <div className={styles.paths} role="group" aria-label={text.order}>
            {PATHS.map((each) => (
              <button key={each} aria-pressed={each === path} onClick={() => choose(each)}>
                {text.paths[each]}
              </button>
            ))}
          </div>
          <input
            type="search"
            aria-label={text.search}
            placeholder={text.searchHint}
            maxLength={100}
            value={query}
            onChange={(event) => setQuery(event.target.value)}
          />
        </div>
        {query.trim() ? (
          <Suspense fallback={<p className={styles.group}>{text.searching}</p>}>
            <SearchResults query={query} />
          </Suspense>
        ) : (
          groups.map((group, index) => <GroupSection key={index} {...group} />)
        )}
      </div>
    </div>
  );
}
