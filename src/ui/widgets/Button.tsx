import type { ComponentProps, ReactNode } from 'react';
import styles from './Button.module.css';
import { Icon, type IconName } from './Icon';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'quiet';
}

export function Button({ variant = 'plain', className = '', ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`${styles.button} ${className}`} data-variant={variant} {...rest} />
  );
}

export function IconButton({
  icon,
  label,
  ...rest
}: ButtonProps & { icon: IconName; label: string }): ReactNode {
  return (
    <Button variant="quiet" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </Button>
  );
}
