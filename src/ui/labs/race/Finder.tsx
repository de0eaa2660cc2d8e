import { type ReactNode, useEffect, useState } from 'react';
import type { RaceMove } from '../../../engine/labs/race/move';
import type { RacePicture } from '../../../engine/labs/race/picture';
import type { SearchReport } from '../../../engine/labs/race/search';
import { useLanguage, useMessages } from '../../i18n';
import { Button } from '../../widgets/Button';
import { Select } from '../../widgets/Select';
import { describeBounds } from './describe-move';
import { MESSAGES } from './messages';
import styles from './Race.module.css';

interface FinderProps {
  picture: RacePicture;
  make(move: RaceMove): Promise<boolean>;
}

/** The search's button and its bounds. It asks for one stretch of a long search after another. */
export function Finder({ picture, make }: FinderProps): ReactNode {
  const text = useMessages(MESSAGES);
  const { faults, limits, scenario, search } = picture;
  // The learner's choice gives way to another scenario's bounds, or to those of a lesson's search.
  const origin = JSON.stringify([scenario, picture.bounds]);
  const [choice, setChoice] = useState({ origin, bounds: picture.bounds });
  const bounds = choice.origin === origin ? choice.bounds : picture.bounds;
  // A search that undo has brought back in mid-run must not carry on by itself.
  const [startedAt, setStartedAt] = useState<RacePicture | null>(null);
  const isRunning = search?.status === 'running';
  const hasAnswer = startedAt !== null && startedAt !== picture;
  if (hasAnswer && !isRunning) setStartedAt(null);

  useEffect(() => {
    if (hasAnswer && isRunning) void make({ kind: 'continue' });
  }, [picture, hasAnswer, isRunning, make]);

  const press = async (): Promise<void> => {
    setStartedAt(startedAt === null ? picture : null);
    if (!(await make(startedAt === null ? { kind: 'search', bounds } : { kind: 'cancel' })))
      setStartedAt(null);
  };

  return (
    <div className={styles.finder}>
      <Button variant="primary" onClick={() => void press()}>
        {startedAt === null ? text.find : text.cancel}
      </Button>
      <span>{text.allowing}</span>
      {faults.map((fault) => (
        <Select
          key={fault}
          aria-label={text.mostOf[fault]}
          value={bounds[fault] ?? 0}
          onChange={({ target }) =>
            setChoice({ origin, bounds: { ...bounds, [fault]: Number(target.value) } })
          }
        >
          {Array.from({ length: limits.faults + 1 }, (_, count) => (
            <option key={count} value={count}>
              {text.faults[fault](count)}
            </option>
          ))}
        </Select>
      ))}
    </div>
  );
}

export function Report({
  search,
  mostStates,
}: {
  search: SearchReport | null;
  mostStates: number;
}): ReactNode {
  const language = useLanguage();
  const text = MESSAGES[language];
  return (
    <p role="status" className={styles.report} data-status={search?.status}>
      {search?.status === 'running' && (
        <progress aria-label={text.find} value={search.states} max={mostStates} />
      )}
      {search &&
        text.searches[search.status](
          text.tried(search.schedules, search.states),
          describeBounds(search.bounds, language),
          search.length,
        )}
    </p>
  );
}
