import type { ReactNode } from 'react';
import { useLanguage } from '../i18n';
import styles from './TopicCard.module.css';
import type { Topic } from './topics';

/** A miniature of each view, on a 24 × 24 grid. */
const EMBLEMS: Record<Topic['view'], string> = {
  dict: 'M3 4h10v5H3zM8 4v5M3 15h18v5H3zM7.5 15v5M12 15v5M16.5 15v5M16 6.5c2.5 0 3 2 3 5.5',
  scan: 'M3 15h18v5H3zM7.5 15v5M12 15v5M16.5 15v5M5 12C6 3 17 3 18.5 12M18.5 12c-1-4-7.5-4-8.5 0',
  value: 'M4 4v16M20 4v16M12 11v9M8 16v4M16 16v4M4 6h16M4 12h16M4 18h16',
  expiry: 'M7 3h10M7 21h10M8 3c0 7 8 11 8 18M16 3c0 7-8 11-8 18',
  eviction: 'M3 10h12v10H3zM3 15h12M9 10v10M13 7l7-4M16.5 2.5 20 3l-1 3.5M18 12h3v3h-3z',
};

interface TopicCardProps {
  topic: Topic;
  open: boolean;
  onChoose: () => void;
  /** Shown while the card is open. */
  children: ReactNode;
}

export function TopicCard({ topic, open, onChoose, children }: TopicCardProps): ReactNode {
  const language = useLanguage();
  return (
    <section className={styles.card} data-open={open}>
      <button className={styles.head} aria-expanded={open} onClick={onChoose}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={EMBLEMS[topic.view]} />
        </svg>
        <strong>{topic.title[language]}</strong> <span>{topic.question[language]}</span>
      </button>
      {open && <div className={styles.body}>{children}</div>}
    </section>
  );
}
