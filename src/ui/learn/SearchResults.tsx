import { type ReactNode, useMemo } from 'react';
import { COURSE } from '../../lessons/course';
import { search, searchable } from '../../lessons/search';
import { useMessages } from '../i18n';
import { COURSE_MESSAGES } from './course-messages';
import styles from './CoursePage.module.css';
import { LessonCard } from './LessonCard';
import { useTranslations } from './use-translations';

export function SearchResults({ query }: { query: string }): ReactNode {
  const text = useMessages(COURSE_MESSAGES);
  const texts = useTranslations(COURSE);
  const lessons = useMemo(
    () => COURSE.map(({ id }, index) => searchable(id, Object.values(texts[index]))),
    [texts],
  );
  const matches = search(lessons, query);
  return (
    <section>
      <header className={styles.group}>
        <h2 aria-live="polite">{text.found(matches.length)}</h2>
      </header>
      <ol className={styles.cards}>
        {matches.map(({ id, page }) => (
          <LessonCard key={id} entry={COURSE.find((entry) => entry.id === id)!} foundOn={page} />
        ))}
      </ol>
    </section>
  );
}
