import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useMessages } from '../i18n';
import { IconButton } from '../widgets/Button';
import styles from './Lesson.module.css';
import { MESSAGES } from './messages';

/** Less than a screenful, so that the reader keeps their place. */
const SHARE_SCROLLED = 0.7;

interface ScrollerProps {
  /** A new page begins at its top. */
  page: string;
  children: ReactNode;
}

/** The part of a lesson above its footer. Next is always in sight, so this says when there is more to read first. */
export function Scroller({ page, children }: ScrollerProps): ReactNode {
  const text = useMessages(MESSAGES);
  const area = useRef<HTMLDivElement>(null);
  const end = useRef<HTMLDivElement>(null);
  const [hasMore, setHasMore] = useState(false);
  useEffect(() => {
    area.current!.scrollTop = 0;
  }, [page]);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setHasMore(!entries.at(-1)!.isIntersecting), {
      root: area.current,
    });
    observer.observe(end.current!);
    return () => observer.disconnect();
  }, []);
  const scrollOn = (): void => area.current!.scrollBy({ top: area.current!.clientHeight * SHARE_SCROLLED });
  return (
    <div className={styles.reading} data-more={hasMore}>
      <div ref={area} className={styles.scroller}>
        {children}
        <div ref={end} className={styles.end} />
      </div>
      {hasMore && (
        <IconButton
          className={styles.more}
          variant="primary"
          icon="down"
          label={text.more}
          onClick={scrollOn}
        />
      )}
    </div>
  );
}
