import type {
  SearchGoal,
  SearchStep,
  SkiplistNodePicture,
  SkiplistPicture,
} from '../../../../engine/frames/value';
import { formatNumber } from '../../../i18n/format';
import { keyLabel } from '../../kit/labels';

const LABEL_COLUMNS = 14;

export function scoreText(score: number): string {
  return String(score).replace('Infinity', 'inf');
}

export function nodeAt(picture: SkiplistPicture, rank: number | null): SkiplistNodePicture | undefined {
  return picture.nodes.find((node) => node.rank === rank);
}

/** The ends of a range of members are written as in ZRANGEBYLEX. No byte is above 0xff. */
function boundText({ by, member }: SearchGoal): string {
  if (by === 'member' && member === '') return '-';
  return member.charCodeAt(0) > 0xff ? '+' : keyLabel(member, LABEL_COLUMNS);
}

export function goalText(goal: SearchGoal): string {
  if (goal.by === 'rank') return `#${formatNumber(goal.number)}`;
  if (goal.by === 'score') return scoreText(goal.number);
  return goal.by === 'member' ? boundText(goal) : `${boundText(goal)} (${scoreText(goal.number)})`;
}

export interface Comparison {
  /** What settled it. `tie` is the members, after the scores turned out equal. */
  by: 'score' | 'member' | 'tie' | 'rank';
  isEqual: boolean;
  /** The next node's side first: "30 < 65". */
  text: string;
}

/** Spells out the comparison that the engine made. Which way it went is the step's own `followed`. */
export function comparisonOf(goal: SearchGoal, step: SearchStep, next: SkiplistNodePicture): Comparison {
  const compare = (by: Comparison['by'], left: string, right: string, isEqual: boolean): Comparison => {
    const sign = isEqual ? '=' : step.followed ? '<' : '>';
    return { by, isEqual, text: `${left} ${sign} ${right}` };
  };
  if (goal.by === 'rank') {
    const sum = `${formatNumber(step.from)} + ${formatNumber(next.rank - step.from)}`;
    return compare('rank', sum, formatNumber(goal.number), next.rank === goal.number);
  }
  const sameScore = next.score === goal.number;
  if (goal.by === 'score' || (goal.by === 'element' && !sameScore)) {
    return compare('score', scoreText(next.score), scoreText(goal.number), sameScore);
  }
  const member = keyLabel(next.member, LABEL_COLUMNS);
  return compare(
    goal.by === 'member' ? 'member' : 'tie',
    member,
    boundText(goal),
    next.member === goal.member,
  );
}

/** "4 + 2 + 1 = 7": the spans followed so far. The earliest are added up, to leave at most `terms`. */
export function spanSum(path: SearchStep[], terms: number): string {
  const hops = path.filter((step) => step.followed);
  const spans = hops.map((step) => step.to! - step.from);
  const total = formatNumber(hops.at(-1)?.to ?? 0);
  if (spans.length < 2) return total;
  const kept = spans.length > terms ? spans.slice(1 - terms) : spans;
  const earlier = kept.length < spans.length ? [hops[spans.length - kept.length].from] : [];
  return `${[...earlier, ...kept].map((span) => formatNumber(span)).join(' + ')} = ${total}`;
}

/** The function in Redis's t_zset.c that makes this search. */
export function functionOf({ purpose, by }: SearchGoal): string {
  const lex = by === 'member' ? 'Lex' : '';
  return {
    insert: 'zslInsert',
    delete: 'zslDelete',
    update: 'zslUpdateScore',
    rank: 'zslGetRank',
    'by-rank': 'zslGetElementByRank',
    'range-start': `zslFirstIn${lex}Range`,
    'range-end': `zslLastIn${lex}Range`,
    'delete-range': `zslDeleteRangeBy${lex || (by === 'rank' ? 'Rank' : 'Score')}`,
  }[purpose];
}

/** The rank of the node that a finished search was for, if it is one that exists already. */
export function foundRank({ purpose }: SearchGoal, rank: number): number | null {
  if (purpose === 'insert') return null;
  return purpose === 'rank' || purpose === 'by-rank' || purpose === 'range-end' ? rank : rank + 1;
}
