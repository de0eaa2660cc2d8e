import { type ReactNode, type SubmitEvent, useState } from 'react';
import { bytesFromText } from '../../engine/base/bytes';
import type { ValueType } from '../../engine/values/value';
import type { Workload } from '../../engine/world/action';
import { formatByteSize, type Localized, useMessages } from '../i18n';
import { VALUE_TYPES } from '../keys/value-types';
import { useSession } from '../state/hooks';
import { Button } from '../widgets/Button';
import {
  DistributionField,
  Fault,
  faultIn,
  inBothLanguages,
  NumberField,
  trafficFrom,
  ttlFrom,
} from './fields';
import { MESSAGES } from './messages';
import styles from './Workloads.module.css';

/** With the keys' own overhead, about as much as a world has room for. */
const MOST_VALUE_BYTES = 128 * 1024 * 1024;

function workloadFrom(form: FormData): Workload {
  const shared = {
    prefix: bytesFromText(form.get('prefix') as string),
    valueBytes: Number(form.get('valueBytes')),
  };
  if (form.get('kind') === 'traffic') return { ...trafficFrom(form), ...shared };
  const type = form.get('type') as ValueType;
  const collection = type === 'string' ? {} : { type, elements: Number(form.get('elements')) };
  return { kind: 'fill', count: Number(form.get('keys')), ttlMs: ttlFrom(form), ...shared, ...collection };
}

function sizeFault(workload: Workload): Localized | null {
  const values =
    workload.kind === 'fill'
      ? workload.count * (workload.elements ?? 1)
      : Math.min(workload.keys, workload.requests);
  if (values * workload.valueBytes <= MOST_VALUE_BYTES) return null;
  return inBothLanguages((text) => text.tooLarge(formatByteSize(MOST_VALUE_BYTES)));
}

export default function WorkloadForm(): ReactNode {
  const text = useMessages(MESSAGES);
  const session = useSession();
  const [type, setType] = useState('string');
  const [fault, setFault] = useState<Localized | null>(null);

  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const workload = workloadFrom(new FormData(form, event.nativeEvent.submitter));
    const own = workload.kind === 'fill' ? (['elements'] as const) : (['requests', 'rate'] as const);
    const found = faultIn(form, ['keys', 'valueBytes', 'ttl', ...own]) ?? sizeFault(workload);
    setFault(found);
    if (found) return;
    if (workload.kind === 'traffic') session.showPanel('workload');
    void session.run([workload]);
  };

  return (
    <form className={styles.form} noValidate onSubmit={submit}>
      <label className={styles.field}>
        {text.prefix}
        <input name="prefix" defaultValue="user:" maxLength={100} spellCheck={false} />
      </label>
      <NumberField name="keys" initial={1000} />
      <NumberField name="valueBytes" initial={100} />
      <NumberField name="ttl" />
      <hr />
      <label className={styles.field}>
        {text.type}
        <select name="type" value={type} onChange={(event) => setType(event.target.value)}>
          {VALUE_TYPES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      {type !== 'string' && <NumberField name="elements" initial={10} />}
      <Button type="submit" name="kind" value="fill">
        {text.fill}
      </Button>
      <hr />
      <NumberField name="requests" initial={10_000} />
      <NumberField name="rate" initial={1000} />
      <DistributionField initial="zipf" />
      <Button type="submit" name="kind" value="traffic">
        {text.traffic}
      </Button>
      <Fault fault={fault} />
      <p>{text.hint}</p>
    </form>
  );
}
