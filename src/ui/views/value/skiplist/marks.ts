import type { SearchStep, SkiplistPicture, ValueEvent } from '../../../../engine/frames/value';
import type { Meaning } from '../../../theme/meaning';
import { foundRank } from './search';

/** What an event highlights. Ranks name the nodes, and a link to the end leads to rank Infinity. */
export interface Marks {
  /** The nodes that must be labelled. */
  focus: number[];
  path: SearchStep[];
  node: (rank: number) => Meaning | undefined;
  cell: (rank: number, level: number, to: number) => Meaning | undefined;
  link: (from: number, level: number, to: number) => Meaning | undefined;
}

const UNMARKED = { path: [], node: () => undefined, cell: () => undefined, link: () => undefined };

function searchMarks(path: SearchStep[], tested: SearchStep | null): Omit<Marks, 'focus' | 'node'> {
  const visits = (rank: number, level: number): boolean =>
    path.some((step) =>
      step.level === level
        ? step.from === rank || (step.followed && step.to === rank)
        : step === tested && !step.followed && step.from === rank && step.level === level + 1,
    );
  return {
    path,
    cell: (rank, level) => (visits(rank, level) ? 'examined' : undefined),
    link: (from, level, to) => {
      if (tested?.level === level && tested.from === from && !tested.followed) return 'expired';
      return visits(from, level) &&
        path.some((step) => step.level === level && step.followed && step.to! >= to)
        ? 'examined'
        : undefined;
    },
  };
}

export function marksOf(picture: SkiplistPicture, event: ValueEvent | null): Marks {
  const only = (wanted: number | null, meaning: Meaning) => (rank: number) =>
    rank === wanted ? meaning : undefined;

  switch (event?.kind) {
    case 'search': {
      const step = event.path.at(-1)!;
      const node = only(step.to, step.followed ? 'examined' : 'expired');
      return { ...searchMarks(event.path, step), node, focus: [step.from, step.to ?? step.from] };
    }
    case 'found': {
      const { goal, path, rank } = event;
      const found = foundRank(goal, rank);
      const node = only(found, goal.purpose === 'delete' ? 'evicted' : 'examined');
      return { ...searchMarks(path, null), node, focus: [rank, found ?? rank + 1] };
    }
    case 'draw':
      return { ...UNMARKED, focus: [event.rank - 1, event.rank] };
    case 'insert': {
      const { rank } = event;
      const changed: Marks['link'] = (from, _, to) =>
        from === rank ? 'new' : from < rank && to >= rank ? 'moving' : undefined;
      const link: Marks['link'] = (from, level, to) => (to === rank ? 'new' : changed(from, level, to));
      return { path: [], focus: [rank], node: only(rank, 'new'), cell: changed, link };
    }
    case 'delete': {
      const changed: Marks['link'] = (from, _, to) =>
        from < event.rank && to >= event.rank ? 'moving' : undefined;
      return { ...UNMARKED, focus: [event.rank - 1, event.rank], cell: changed, link: changed };
    }
    case 'rescore':
      return { ...UNMARKED, focus: [event.rank], node: only(event.rank, 'moving') };
    default:
      return { ...UNMARKED, focus: [picture.position] };
  }
}
