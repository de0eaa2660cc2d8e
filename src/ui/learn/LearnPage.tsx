import type { ReactNode } from 'react';
import { COURSE } from '../../lessons/course';
import { NotFound } from '../app/NotFound';
import { CoursePage } from './CoursePage';
import { LessonPage } from './LessonPage';

export function LearnPage({ lesson, step = 1 }: { lesson?: string; step?: number }): ReactNode {
  if (lesson === undefined) return <CoursePage />;
  const entry = COURSE.find(({ id }) => id === lesson);
  if (!entry || step > entry.card.en.stepIds.length + 1) return <NotFound />;
  return <LessonPage entry={entry} page={step} />;
}
