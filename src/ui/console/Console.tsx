import { type MouseEvent, type ReactNode, useEffect, useRef } from 'react';
import { useMessages } from '../i18n';
import { isTextList, persisted } from '../storage/persisted';
import { CommandLine } from './CommandLine';
import styles from './Console.module.css';
import { History } from './history';
import type { CompleteKey } from './language/complete';
import { MESSAGES } from './messages';
import type { PromptState, TranscriptEntry } from './transcript';
import { TranscriptLog } from './TranscriptLog';

export interface ConsoleProps {
  entries: readonly TranscriptEntry[];
  prompt: PromptState;
  /** Whether each request and reply is also shown in RESP. */
  showsWire: boolean;
  /** Goes under the command line. */
  children: ReactNode;
  /** Gets every line, `help`, `clear` and blank ones included: see `interpretLine`. */
  onSubmit: (line: string) => void;
  onClear: () => void;
  onInterrupt: () => void;
  completeKey: CompleteKey;
  /** A line to put in the input, unsent. */
  draft: string | null;
  onDraftTaken: () => void;
}

/** Outside the component, so that it outlasts a change of lesson or layout. */
const history = new History(persisted('console-history', [], isTextList));

export function Console({ entries, showsWire, ...commandLine }: ConsoleProps): ReactNode {
  const messages = useMessages(MESSAGES);
  const input = useRef<HTMLInputElement>(null);

  // A command that a lesson ran for the learner can be recalled like a typed one.
  const lastInput = entries.findLast((entry) => entry.kind === 'input');
  useEffect(() => {
    if (lastInput?.kind === 'input' && !lastInput.isReplayed) history.addIfNew(lastInput.line);
  }, [lastInput]);

  function focusInput(event: MouseEvent): void {
    const isControl = (event.target as Element).closest('a, button, input') !== null;
    if (!isControl && getSelection()?.isCollapsed) input.current?.focus();
  }

  return (
    <div className={styles.console} role="group" aria-label={messages.console} onClick={focusInput}>
      <TranscriptLog entries={entries} showsWire={showsWire} />
      <CommandLine {...commandLine} input={input} history={history} />
    </div>
  );
}
