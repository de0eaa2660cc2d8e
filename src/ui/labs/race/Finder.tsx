import { type ReactNode, useState } from 'react';
import type { RacePicture } from '../../../engine/labs/race/picture';
import type { SearchReport } from '../../../engine/labs/race/search';
import { useLanguage, useMessages } from '../../i18n';
import { Button } from '../../widgets/Button';
import { Select } from '../../widgets/Select';
import { describeBounds } from './describe-move';
import { MESSAGES } from './messages';
import styles from './Race.module.css';
import type { SearchDriver } from './use-search';

interface FinderProps {
  picture: RacePicture;
  driver: SearchDriver;
}

/** The search's button and its bounds. */
export function Finder({ picture, driver }: FinderProps): ReactNode {
  const text = useMessages(MESSAGES);
  const { faults, limits, scenario } = picture;
  // The learner's choice gives way to another scenario's bounds, or to those of a lesson's search.
  const origin = JSON.stringify([scenario, picture.bounds]);
  const [choice, setChoice] = useState({ origin, bounds: picture.bounds });
  const bounds = choice.origin === origin ? choice.bounds : picture.bounds;

  return (
    <div className={styles.finder}>
      <Button variant="primary" onClick={() => (driver.isSearching ? driver.cancel() : driver.start(bounds))}>
        {driver.isSearching ? text.cancel : text.find}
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
  isDriven,
}: {
  search: SearchReport | null;
  mostStates: number;
  /** False for a search that was left in mid-run, say for another tab. It will get no further. */
  isDriven: boolean;
}): ReactNode {
  const language = useLanguage();
  const text = MESSAGES[language];
  const status = search?.status === 'running' && !isDriven ? 'cancelled' : search?.status;
  return (
    <p role="status" className={styles.report} data-status={status}>
      {search && status === 'running' && (
        <progress aria-label={text.find} value={search.states} max={mostStates} />
      )}
      {search &&
        status &&
        text.searches[status](
          text.tried(search.schedules, search.states),
          describeBounds(search.bounds, language),
          search.length,
        )}
    </p>
  );
}
