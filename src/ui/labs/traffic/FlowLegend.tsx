import type { ReactNode } from 'react';
import type { TrafficPicture } from '../../../engine/labs/traffic/picture';
import { formatNumber, useMessages } from '../../i18n';
import styles from './Flow.module.css';
import { type Mark, MARK_OF, MARKS } from './flow-layout';
import { MESSAGES } from './messages';

/** Names only the marks that these runs have. */
export function FlowLegend({ picture: { runs, sampling } }: { picture: TrafficPicture }): ReactNode {
  const text = useMessages(MESSAGES);
  const used = new Set(
    runs.flatMap(({ journeys }) =>
      journeys.flatMap(({ outcome, wants }): Mark[] => [MARK_OF[outcome], wants]),
    ),
  );
  return (
    <ul className={styles.legend}>
      {(Object.keys(MARKS) as Mark[])
        .filter((mark) => used.has(mark))
        .map((mark) => (
          <li key={mark}>
            <svg width={12} height={12} aria-hidden>
              <path
                className={styles.mark}
                data-mark={mark}
                data-meaning={MARKS[mark].meaning}
                d={`M6 6${MARKS[mark].shape}`}
              />
            </svg>
            {text.marks[mark]}
          </li>
        ))}
      {used.size > 0 && <li>({text.sampled(formatNumber(sampling))})</li>}
    </ul>
  );
}
