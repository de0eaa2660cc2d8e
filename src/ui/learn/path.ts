import { COURSE, type CourseEntry } from '../../lessons/course';
import { mostAskedFirst } from '../../lessons/study-paths';
import { persisted } from '../storage/persisted';

export const PATHS = ['chapters', 'twoHours', 'sevenDays'] as const;
export type Path = (typeof PATHS)[number];

export const chosenPath = persisted<Path>('course.path', 'chapters', (stored): stored is Path =>
  PATHS.some((path) => path === stored),
);

/** The lesson after this one, on the path that the learner follows. */
export function useFollowingLesson(entry: CourseEntry): CourseEntry | undefined {
  const order = chosenPath.use() === 'chapters' ? COURSE : mostAskedFirst(COURSE);
  return order.at(order.indexOf(entry) + 1);
}
