import type { ReactNode } from 'react';
import { formatPercent, useMessages } from '../i18n';
import { Button } from '../widgets/Button';
import { Dialog } from './Dialog';
import styles from './Files.module.css';
import { FINDING_MESSAGES } from './finding-messages';
import { MESSAGES, type Texts } from './messages';
import { Opened } from './Opened';
import { dismissOpening, openFiles, type Opening } from './opening';

function titleOf(opening: Opening, text: Texts): string {
  if (opening.step === 'reading' || opening.step === 'starting') return text.opening(opening.name);
  return opening.step === 'opened' ? text.opened(opening.report.name) : text.notOpened;
}

function Body({ opening }: { opening: Opening }): ReactNode {
  const text = useMessages(MESSAGES);
  const { causes } = useMessages(FINDING_MESSAGES);
  switch (opening.step) {
    case 'reading':
      return (
        <label className={styles.progress}>
          {text.reading} {formatPercent(opening.share)}
          <progress value={opening.share} />
        </label>
      );
    case 'starting':
      return (
        <label className={styles.progress}>
          {text.starting}
          <progress />
        </label>
      );
    case 'opened':
      return <Opened report={opening.report} keptPrevious={opening.keptPrevious} />;
    case 'refused': {
      const { cause, file, offset = 0, detail = '' } = opening.fault;
      return (
        <p role="alert">
          <code>{file}</code> {causes[cause](offset, detail)}
        </p>
      );
    }
    case 'failed':
      return (
        <p role="alert">
          {text.failed(opening.name)} <code lang="en">{opening.detail}</code>
        </p>
      );
    default:
      return <p role="alert">{text.obstacles[opening.step]}</p>;
  }
}

/** The progress of opening a file, and then what came of it. */
export default function OpeningDialog({ opening }: { opening: Opening }): ReactNode {
  const text = useMessages(MESSAGES);
  const { step } = opening;
  return (
    <Dialog title={titleOf(opening, text)} onClose={dismissOpening}>
      <Body opening={opening} />
      <footer>
        {step === 'refused' && opening.fault.cause === 'unfinished-tail' && (
          <Button onClick={() => void openFiles(opening.files, true)}>{text.dropTail}</Button>
        )}
        {step !== 'starting' && (
          <Button variant={step === 'reading' ? 'plain' : 'primary'} onClick={dismissOpening}>
            {step === 'reading' ? text.cancel : text.close}
          </Button>
        )}
      </footer>
    </Dialog>
  );
}
