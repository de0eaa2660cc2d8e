import { type ReactNode, useState } from 'react';
import type { Bounds } from '../../../engine/labs/traffic/experiment';
import { formatNumber, useMessages } from '../../i18n';
import { MESSAGES } from './messages';
import styles from './Controls.module.css';

interface NumberFieldProps {
  name: string;
  value: number;
  bounds: Bounds;
  onChange: (value: number) => void;
}

/** A number counts once it is entered or left. One out of bounds stays in the field, with a message. */
export function NumberField({ name, value, bounds: { min, max }, onChange }: NumberFieldProps): ReactNode {
  const text = useMessages(MESSAGES);
  const [typed, setTyped] = useState<string | null>(null);
  const [isRefused, setRefused] = useState(false);
  const commit = ({ validity, valueAsNumber }: HTMLInputElement): void => {
    setRefused(!validity.valid);
    if (!validity.valid) return;
    setTyped(null);
    if (valueAsNumber !== value) onChange(valueAsNumber);
  };
  return (
    <>
      <label className={styles.number}>
        {name}
        <input
          type="number"
          required
          min={min}
          max={max}
          value={typed ?? value}
          aria-invalid={isRefused}
          onChange={({ target }) => setTyped(target.value)}
          onBlur={({ target }) => commit(target)}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && commit(currentTarget)}
        />
      </label>
      {isRefused && (
        <p role="alert" className={styles.fault}>
          {text.outOfRange(name, formatNumber(min), formatNumber(max))}
        </p>
      )}
    </>
  );
}
