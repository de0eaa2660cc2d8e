import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { EvictionPolicy } from '../../engine/keyspace/settings';
import type { Traffic } from '../../engine/world/action';
import type { RaceSetup } from '../../engine/world/race';
import { formatNumber, formatPercent, type Localized, useLanguage, useMessages } from '../i18n';
import { Button } from '../widgets/Button';
import { LineChart, type Pen, Swatch } from '../widgets/chart/LineChart';
import { DistributionField, Fault, faultIn, NumberField, trafficFrom } from './fields';
import { limitText } from './limits';
import { hitRate, hitRatePoints } from './measures';
import { MESSAGES } from './messages';
import { type RaceState, useRace } from './use-race';
import styles from './Workloads.module.css';

/** The colour says what a policy goes by. Each has its own dashes too, as colour alone must not tell them apart. */
const PENS: Record<EvictionPolicy, Pen> = {
  'allkeys-lru': { colour: 'var(--rest)' },
  'allkeys-lfu': { colour: 'var(--examined)', dashes: '12 3' },
  'allkeys-random': { colour: 'var(--moving)', dashes: '5 3' },
  noeviction: { colour: 'var(--text-muted)', dashes: '2 3' },
  'volatile-lru': { colour: 'var(--rest)', dashes: '8 3 2 3' },
  'volatile-lfu': { colour: 'var(--examined)', dashes: '8 3 2 3 2 3' },
  'volatile-random': { colour: 'var(--moving)', dashes: '2 6' },
  'volatile-ttl': { colour: 'var(--new)', dashes: '8 8' },
};

/** The rate is averaged over this many samples, or its noise would hide the gaps between the policies. */
const SMOOTHING = 8;
const VALUE_BYTES = 100;

export interface EvictionRaceProps {
  /** What the form starts with. */
  distribution?: Traffic['distribution'];
  policies?: EvictionPolicy[];
  ttlSeconds?: number;
}

function setupFrom(form: FormData): RaceSetup {
  return {
    policies: form.getAll('policy') as EvictionPolicy[],
    roomBytes: Number(form.get('room')) * 1024,
    traffic: { ...trafficFrom(form), prefix: 'key:', valueBytes: VALUE_BYTES },
  };
}

function Standings({ race: { lanes, setup } }: { race: RaceState }): ReactNode {
  const text = useMessages(MESSAGES);
  const [pointed, setPointed] = useState<number | null>(null);
  const rows = lanes
    .map(({ policy, samples }) => ({
      policy,
      sample: samples.find(({ done }) => done >= (pointed ?? Infinity)) ?? samples.at(-1)!,
    }))
    .sort((a, b) => hitRate(b.sample) - hitRate(a.sample));
  const lacksTtl = !setup.traffic.ttlMs && setup.policies.some((policy) => policy.startsWith('volatile'));
  return (
    <div className={styles.standings}>
      <LineChart
        title={text.hitRate}
        readout={rows.length > 0 && text.readsDone(rows[0].sample.done)}
        series={lanes.map(({ policy, samples }) => ({
          name: policy,
          points: hitRatePoints(samples, SMOOTHING),
          ...PENS[policy],
        }))}
        x={{ end: setup.traffic.requests }}
        y={{ least: 0.1, format: formatPercent }}
        pointed={pointed}
        onPoint={setPointed}
      />
      <div>
        <table>
          <thead>
            <tr>
              <th>{text.policy}</th>
              <th>{text.hitRate}</th>
              <th>{text.evictedShort}</th>
              <th title={text.refusedWritesHint}>{text.refusedWrites}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ policy, sample }) => (
              <tr key={policy}>
                <th>
                  <Swatch {...PENS[policy]} /> {policy}
                </th>
                <td>{formatPercent(hitRate(sample), 1)}</td>
                <td>{formatNumber(sample.evicted)}</td>
                <td>{formatNumber(sample.errors)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {lacksTtl && <p>{text.noTtl}</p>}
      </div>
    </div>
  );
}

/** Several policies on one workload. It needs no session and touches none, so it fits into any page. */
export default function EvictionRace({
  distribution = 'mixed',
  policies = ['allkeys-lru', 'allkeys-lfu', 'allkeys-random'],
  ttlSeconds,
}: EvictionRaceProps): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const { race, start, cancel } = useRace();
  const [fault, setFault] = useState<Localized | null>(null);
  const [chosen, setChosen] = useState(policies);

  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    if (race?.isRunning) return cancel();
    const found = faultIn(event.currentTarget, ['keys', 'room', 'requests', 'rate', 'ttl']);
    setFault(found);
    if (!found) start(setupFrom(new FormData(event.currentTarget)));
  };
  const toggle = (policy: EvictionPolicy): void =>
    setChosen(chosen.includes(policy) ? chosen.filter((other) => other !== policy) : [...chosen, policy]);

  return (
    <section className={styles.race} aria-label={text.race}>
      <form noValidate onSubmit={submit}>
        <DistributionField initial={distribution} />
        <NumberField name="keys" initial={5000} />
        <NumberField name="room" initial={100} />
        <NumberField name="requests" initial={30_000} />
        <NumberField name="rate" initial={100} />
        <NumberField name="ttl" initial={ttlSeconds} />
        <Button type="submit" variant="primary" disabled={chosen.length === 0 && !race?.isRunning}>
          {race?.isRunning ? text.cancel : text.start}
        </Button>
        <div role="group" aria-label={text.policies} className={styles.policies}>
          {(Object.keys(PENS) as EvictionPolicy[]).map((policy) => (
            <label key={policy}>
              <input
                type="checkbox"
                name="policy"
                value={policy}
                checked={chosen.includes(policy)}
                onChange={() => toggle(policy)}
              />
              {policy}
            </label>
          ))}
        </div>
      </form>
      <Fault fault={fault} />
      {race?.error && (
        <p role="alert" className={styles.fault}>
          {limitText(race.error, language)}
        </p>
      )}
      {race ? <Standings race={race} /> : <p>{text.raceIntro}</p>}
    </section>
  );
}
