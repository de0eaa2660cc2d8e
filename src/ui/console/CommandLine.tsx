import { type ReactNode, useId, useMemo } from 'react';
import { useMessages } from '../i18n';
import styles from './Console.module.css';
import { hintFor } from './language/hint';
import { MESSAGES } from './messages';
import { Prompt } from './Prompt';
import { StatusLine } from './StatusLine';
import type { PromptState } from './transcript';
import { type LineEditorOptions, useLineEditor } from './use-line-editor';

interface CommandLineProps extends LineEditorOptions {
  prompt: PromptState;
  children: ReactNode;
}

export function CommandLine({ prompt, children, ...options }: CommandLineProps): ReactNode {
  const messages = useMessages(MESSAGES);
  const editor = useLineEditor(options);
  const hint = useMemo(() => hintFor(editor.line), [editor.line]);
  const statusId = useId();
  return (
    <>
      <div className={styles.commandLine}>
        <Prompt {...prompt} />
        <div className={styles.field}>
          <input
            ref={options.input}
            type="text"
            aria-label={messages.command}
            aria-describedby={statusId}
            placeholder={messages.placeholder}
            autoCapitalize="off"
            autoComplete="off"
            autoCorrect="off"
            spellCheck={false}
            enterKeyHint="send"
            value={editor.line}
            onChange={(event) => editor.edit(event.target.value)}
            onKeyDown={editor.onKeyDown}
            onPaste={editor.onPaste}
          />
          {hint.text !== '' && editor.notice?.kind !== 'search' && (
            <div className={styles.hint} data-typed={editor.line} data-testid="hint" aria-hidden>
              {hint.text}
            </div>
          )}
        </div>
      </div>
      {children}
      <div id={statusId} className={styles.status}>
        <StatusLine editor={editor} command={hint.command} />
      </div>
    </>
  );
}
