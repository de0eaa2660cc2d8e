import type { ReactNode } from 'react';
import { formatNumber, useMessages } from '../../../i18n';
import { Fact, MemoryFact } from '../diagram/Strip';
import type { EncodingProps } from '../encoding';
import { levelCounts } from './levels';
import { comparisonOf, goalText, nodeAt, spanSum } from './search';
import { moveOf } from './sentences';
import { words } from './words';

type FactsProps = Pick<EncodingProps<'skiplist'>, 'picture' | 'event'> & { isNarrow: boolean };

/** The cause of what the drawing shows: the comparison, the spans summed or the draws. At rest, the totals. */
export function Facts({ picture, event, isNarrow }: FactsProps): ReactNode {
  const text = useMessages(words);

  if (event?.kind === 'search' || event?.kind === 'found') {
    const { goal, path } = event;
    const step = path.at(-1)!;
    const next = nodeAt(picture, step.to);
    return (
      <>
        <Fact name={text.goal}>{goalText(goal)}</Fact>
        <Fact name={text.spans} meaning={event.kind === 'found' ? 'examined' : undefined}>
          {spanSum(path, isNarrow ? 3 : 6)}
        </Fact>
        {event.kind === 'search' && (
          <Fact name={text.compare} meaning={step.followed ? 'examined' : 'expired'}>
            {next ? comparisonOf(goal, step, next).text : 'NULL'} {text[moveOf(event, picture)]}
          </Fact>
        )}
      </>
    );
  }

  if (event?.kind === 'draw') {
    const draws = Array.from({ length: event.levels }, (_, index) => index + 1);
    return (
      <>
        {draws.map((level) => (
          <Fact key={level} name={text.roll(level)} meaning={level < event.levels ? 'new' : 'expired'}>
            {level < event.levels ? text.won : text.lost}
          </Fact>
        ))}
        <Fact name={text.height} meaning="new">
          {event.levels}
        </Fact>
      </>
    );
  }

  const links = levelCounts(picture).reduce((sum, count) => sum + count, 0);
  return (
    <>
      <Fact name={text.members} tip={text.membersTip}>
        {formatNumber(picture.length)}
      </Fact>
      <Fact name={text.levels}>{picture.header.length}</Fact>
      <Fact name={text.linksPerNode} tip={text.linksTip}>
        {formatNumber(links / Math.max(1, picture.length))}
      </Fact>
      <MemoryFact bytes={picture.bytes} />
    </>
  );
}
