import { type ReactNode, type SyntheticEvent, useState } from 'react';
import type { LoopPicture } from '../../../engine/labs/loop/picture';
import type { ChoiceName, NumberName, Settings } from '../../../engine/labs/loop/settings';
import { formatNumber, useMessages } from '../../i18n';
import { Button } from '../../widgets/Button';
import { MESSAGES } from './messages';
import { changesFrom, SETTING_WORDS, type SettingName } from './setting-words';
import styles from './SettingsForm.module.css';

const GROUPS = {
  clients: [
    'clients',
    'pipeline',
    'roundTripMs',
    'durationMs',
    'request',
    'connections',
    'poolSize',
    'clientTimeoutMs',
    'pauseMs',
  ],
  guest: ['guestCommands', 'guest', 'guestAtMs'],
  server: [
    'ioThreads',
    'ioThreadsDoReads',
    'maxclients',
    'timeout',
    'idleConnections',
    'appendfsync',
    'slowlogMicros',
  ],
  data: ['keys', 'valueBytes', 'bigMembers'],
  contrast: ['waitsWith', 'storage', 'lookup'],
} satisfies Record<string, SettingName[]>;

type Form = LoopPicture['form'];
/** What is in the fields, where it is not what the run that is drawn had. */
type Edits = Partial<Record<SettingName, string>>;

interface FieldProps {
  name: SettingName;
  value: string;
  form: Form;
  isOff: boolean;
  onChange(value: string): void;
}

function Field({ name, value, form, isOff, onChange }: FieldProps): ReactNode {
  const { names, options } = useMessages(SETTING_WORDS);
  const shared = {
    name,
    value,
    disabled: isOff,
    'data-changed': value !== String(form.defaults[name]),
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  const isCode = name === 'request' || name === 'guestCommands';
  const code = { ...shared, maxLength: form.longestText, spellCheck: false, autoCapitalize: 'off' };
  const range = name in form.ranges && form.ranges[name as NumberName];
  const step = form.fractional.includes(name as NumberName) ? 'any' : 1;
  return (
    <label className={styles.field} data-code={isCode}>
      <span>{names[name]}</span>
      {name === 'request' && <input {...code} />}
      {name === 'guestCommands' && <textarea {...code} rows={2} placeholder="KEYS *" />}
      {range && <input {...shared} type="number" required min={range[0]} max={range[1]} step={step} />}
      {name in form.choices && (
        <select {...shared}>
          {Object.entries(options[name as ChoiceName]).map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      )}
    </label>
  );
}

interface SettingsFormProps {
  picture: LoopPicture;
  isRunning: boolean;
  onRun(changes: Partial<Settings>): void;
}

/** It starts from the settings of the run that is drawn, so that one thing can be changed at a time. */
export function SettingsForm({
  picture: { form, shown, refusal },
  isRunning,
  onRun,
}: SettingsFormProps): ReactNode {
  const text = useMessages(MESSAGES);
  const { names } = useMessages(SETTING_WORDS);
  const base = shown?.summary.settings ?? form.defaults;
  const baseKey = JSON.stringify([shown?.summary.number, base]);
  const [draft, setDraft] = useState<{ baseKey: string; edits: Edits }>({ baseKey, edits: {} });
  const [faulty, setFaulty] = useState<NumberName | null>(null);
  const edits = draft.baseKey === baseKey ? draft.edits : {};
  const valueOf = (name: SettingName): string => edits[name] ?? String(base[name]);
  const isOff = (name: SettingName): boolean =>
    (name === 'poolSize' && valueOf('connections') !== 'pool') ||
    (name === 'guestCommands' && valueOf('guest') === 'silent');

  const submit = (event: SyntheticEvent<HTMLFormElement>): void => {
    event.preventDefault();
    // The browser's own message would be in the browser's language, not the page's.
    const invalid = event.currentTarget.querySelector<HTMLInputElement>('input:invalid');
    setFaulty((invalid?.name as NumberName | undefined) ?? null);
    if (invalid) return invalid.focus();
    const entries = Object.entries(edits)
      .filter(([name]) => !isOff(name as SettingName))
      .map(([name, value]) => [name, name in form.ranges ? Number(value) : value]);
    if (!isRunning) onRun(changesFrom(form.defaults, { ...base, ...Object.fromEntries(entries) }));
  };
  const reset = (): void => {
    const entries = Object.entries(form.defaults).map(([name, value]) => [name, String(value)]);
    setDraft({ baseKey, edits: Object.fromEntries(entries) });
  };

  const [min, max] = faulty ? form.ranges[faulty].map((limit) => formatNumber(limit)) : [];
  const fault = faulty
    ? text.outOfRange(names[faulty], min, max, !form.fractional.includes(faulty))
    : refusal && text.refusals[refusal.reason]('limit' in refusal ? refusal.limit : 0);

  return (
    <form className={styles.form} aria-label={text.settings} noValidate onSubmit={submit}>
      <div className={styles.actions}>
        <Button type="submit" variant="primary" aria-busy={isRunning}>
          {isRunning ? text.running : text.run}
        </Button>
        <Button variant="quiet" onClick={reset}>
          {text.defaults}
        </Button>
        {fault && <p role="alert">{fault}</p>}
      </div>
      {(Object.keys(GROUPS) as (keyof typeof GROUPS)[]).map((group) => (
        <fieldset key={group}>
          <legend>{text.groups[group]}</legend>
          {GROUPS[group].map((name) => (
            <Field
              key={name}
              name={name}
              form={form}
              value={valueOf(name)}
              isOff={isOff(name)}
              onChange={(value) => setDraft({ baseKey, edits: { ...edits, [name]: value } })}
            />
          ))}
          {text.hints[group] && <p>{text.hints[group]}</p>}
        </fieldset>
      ))}
    </form>
  );
}
