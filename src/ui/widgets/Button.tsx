import type { ComponentProps, ReactNode } from 'react';
import styles from './Button.module.css';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'quiet';
}

export function Button({ variant = 'plain', className = '', ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`${styles.button} ${className}`} data-variant={variant} {...rest} />
  );
}
