import type { ComponentProps, ReactNode } from 'react';
import styles from './Button.module.css';

export function Select(props: ComponentProps<'select'>): ReactNode {
  return <select className={`${styles.button} ${styles.select}`} {...props} />;
}
