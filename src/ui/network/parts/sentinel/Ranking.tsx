import type { ReactNode } from 'react';
import type { Candidate, Criterion } from '../../../../engine/sentinel/ranking';
import { formatNumber, useMessages } from '../../../i18n';
import styles from './Beliefs.module.css';
import { MESSAGES } from './messages';

const CELLS: Record<Criterion, (candidate: Candidate) => string> = {
  priority: ({ priority }) => String(priority),
  offset: ({ offset }) => formatNumber(offset),
  'run-id': ({ runId }) => runId?.slice(0, 6) ?? '?',
};
const CRITERIA = Object.keys(CELLS) as Criterion[];

interface RankingProps {
  title: string;
  ranking: readonly Candidate[];
  nameOf: (address: string) => string;
}

/** The columns are in the order of the comparisons, and the cell that decided each place is marked. */
export function Ranking({ title, ranking, nameOf }: RankingProps): ReactNode {
  const text = useMessages(MESSAGES);
  if (ranking.length === 0) return <p className={styles.note}>{text.noReplicas}</p>;

  const decidedBy = (candidate: Candidate, place: number): Criterion | null | undefined => {
    if (candidate.exclusion === 'priority-zero') return 'priority';
    return place === 0 ? ranking.at(1)?.losesOn : candidate.losesOn;
  };
  const verdictOn = ({ exclusion, losesOn }: Candidate): string => {
    if (exclusion !== null) return text.excluded[exclusion];
    return losesOn === null ? text.first : text.losesOn[losesOn];
  };
  return (
    <table className={styles.ranking} aria-label={title}>
      <thead>
        <tr>
          <th scope="col">{title}</th>
          {CRITERIA.map((criterion) => (
            <th key={criterion} scope="col">
              {text.columns[criterion]}
            </th>
          ))}
          <th scope="col">{text.verdict}</th>
        </tr>
      </thead>
      <tbody>
        {ranking.map((candidate, place) => (
          <tr key={candidate.address} data-first={place === 0 && candidate.exclusion === null}>
            <th scope="row">{nameOf(candidate.address)}</th>
            {CRITERIA.map((criterion) => {
              const value = CELLS[criterion](candidate);
              return (
                <td key={criterion}>
                  {decidedBy(candidate, place) === criterion ? <mark>{value}</mark> : value}
                </td>
              );
            })}
            <td>{verdictOn(candidate)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
