import type { ReactNode } from 'react';
import type { Traffic } from '../../engine/world/action';
import { formatNumber, type Localized, useLanguage, useMessages } from '../i18n';
import { MESSAGES } from './messages';
import styles from './Workloads.module.css';

/** The greatest value of each field. The least is 1. */
const MAXIMA = {
  keys: 1_000_000,
  valueBytes: 1_000_000,
  elements: 10_000,
  ttl: 86_400,
  requests: 2_000_000,
  rate: 100_000,
  room: 16_384,
};

type FieldName = keyof typeof MAXIMA;

export function inBothLanguages(say: (text: (typeof MESSAGES)['en']) => string): Localized {
  return { en: say(MESSAGES.en), zh: say(MESSAGES.zh) };
}

/** The browser's own validation would speak the browser's language, not the page's. */
export function faultIn(form: HTMLFormElement, names: FieldName[]): Localized | null {
  for (const name of names) {
    const input = form.querySelector<HTMLInputElement>(`input[name=${name}]`);
    if (input === null || input.validity.valid) continue;
    input.focus();
    return inBothLanguages((text) => text.outOfRange(text.fields[name], '1', formatNumber(MAXIMA[name])));
  }
  return null;
}

export function Fault({ fault }: { fault: Localized | null }): ReactNode {
  const language = useLanguage();
  return (
    fault && (
      <p role="alert" className={styles.fault}>
        {fault[language]}
      </p>
    )
  );
}

export function NumberField({ name, initial }: { name: FieldName; initial?: number }): ReactNode {
  const text = useMessages(MESSAGES);
  const isOptional = name === 'ttl';
  return (
    <label className={styles.field}>
      {text.fields[name]}
      <input
        name={name}
        type="number"
        required={!isOptional}
        min={1}
        max={MAXIMA[name]}
        defaultValue={initial}
        placeholder={isOptional ? text.none : undefined}
      />
    </label>
  );
}

export function DistributionField({ initial }: { initial: Traffic['distribution'] }): ReactNode {
  const text = useMessages(MESSAGES);
  return (
    <label className={styles.field}>
      {text.distribution}
      <select name="distribution" defaultValue={initial}>
        {Object.entries(text.distributions).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ttlFrom(form: FormData): number | undefined {
  return Number(form.get('ttl')) * 1000 || undefined;
}

export function trafficFrom(form: FormData): Omit<Traffic, 'prefix' | 'valueBytes'> {
  return {
    kind: 'traffic',
    keys: Number(form.get('keys')),
    requests: Number(form.get('requests')),
    distribution: form.get('distribution') as Traffic['distribution'],
    gapMs: 1000 / Number(form.get('rate')),
    ttlMs: ttlFrom(form),
  };
}
