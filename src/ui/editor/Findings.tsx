import type { ReactNode } from 'react';
import { INPUT_MESSAGES } from '../console/language/input-messages';
import { useMessages } from '../i18n';
import { Button } from '../widgets/Button';
import styles from './Editor.module.css';
import { MESSAGES } from './messages';
import type { Review } from './review';

/** Why what the learner just asked for was not done, and the ways to go on. */
export interface Alert {
  message: string;
  fixAndRun?: () => void;
  runAsIs?: () => void;
}

interface FindingsProps {
  alert: Alert | null;
  review: Review;
  source: string;
  /** Shown when there is nothing to report. */
  reminder: string;
  /** A problem is shown whole, as its last words may be the ones that help. */
  isWordy: boolean;
  onFix: () => void;
  onStripPrompts: () => void;
}

/** The line under the editor. It shows the most pressing thing, since a touch screen cannot hover over a marker. */
export function Findings({
  alert,
  review,
  source,
  reminder,
  isWordy,
  onFix,
  onStripPrompts,
}: FindingsProps): ReactNode {
  const text = useMessages(MESSAGES);
  const inputText = useMessages(INPUT_MESSAGES);
  const { doubt, problems, skippedLines } = review;
  if (alert) {
    return (
      <div className={styles.findings} data-tone="error">
        <span role="alert">{alert.message}</span>
        {alert.fixAndRun && <Button onClick={alert.fixAndRun}>{inputText.fixAndRun}</Button>}
        {alert.runAsIs && <Button onClick={alert.runAsIs}>{inputText.runAsIs}</Button>}
      </div>
    );
  }
  if (doubt) {
    return (
      <div className={styles.findings} data-tone="warning">
        <span>{inputText.atLine(doubt.line) + doubt.message}</span>
        <Button onClick={onFix}>{inputText.fix}</Button>
      </div>
    );
  }
  if (skippedLines) {
    return (
      <div className={styles.findings}>
        <span>{text.transcript(skippedLines.length)}</span>
        <Button onClick={onStripPrompts}>{text.stripPrompts}</Button>
      </div>
    );
  }
  const first = problems.find(({ severity }) => severity === 'error') ?? problems.at(0);
  return (
    <div className={styles.findings} data-tone={first?.severity}>
      <span className={isWordy && first ? styles.wordy : styles.brief}>
        {first ? inputText.atLine(source.slice(0, first.start).split('\n').length) + first.message : reminder}
      </span>
      {problems.length > 1 && inputText.moreLines(problems.length - 1)}
    </div>
  );
}
