import { type ClipboardEvent, type KeyboardEvent, type RefObject, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { History } from './history';
import { candidatesFor, type CompleteKey, completionAt } from './language/complete';
import { pastedCommands } from './language/pasted-lines';

export const MOST_PASTED_COMMANDS = 1000;

/** Safari ends a composition before it reports the Enter that ended it, and marks that key with this code. */
const KEY_CODE_OF_IME = 229;

/** Several completions, which Tab steps through. Each goes between `before` and `after`. */
export interface Menu {
  kind: 'menu';
  candidates: string[];
  chosen: number;
  before: string;
  after: string;
}

/** What the last key left to show under the line. Any edit clears it. */
export type Notice =
  | Menu
  | { kind: 'no-keys' }
  | { kind: 'too-many-lines'; count: number }
  /** Tab will move the focus on instead of completing. */
  | { kind: 'leaving' };

export interface LineEditorOptions {
  input: RefObject<HTMLInputElement | null>;
  history: History;
  onSubmit: (line: string) => void;
  onClear: () => void;
  onInterrupt: () => void;
  completeKey: CompleteKey;
  draft: string | null;
  onDraftTaken: () => void;
}

export interface LineEditor {
  line: string;
  notice: Notice | null;
  edit: (line: string) => void;
  choose: (menu: Menu, chosen: number) => void;
  onKeyDown: (event: KeyboardEvent<HTMLInputElement>) => void;
  onPaste: (event: ClipboardEvent<HTMLInputElement>) => void;
}

/** The keys of a terminal's command line, for a plain input. */
export function useLineEditor({
  input,
  history,
  onSubmit,
  onClear,
  onInterrupt,
  completeKey,
  draft,
  onDraftTaken,
}: LineEditorOptions): LineEditor {
  const [line, setLine] = useState('');
  const [notice, setNotice] = useState<Notice | null>(null);

  useEffect(() => {
    if (draft === null) return;
    setLine(draft);
    setNotice(null);
    input.current?.focus();
    onDraftTaken();
  }, [draft, input, onDraftTaken]);

  function edit(text: string): void {
    setLine(text);
    setNotice(null);
  }

  function place(before: string, after = ''): void {
    flushSync(() => edit(before + after));
    input.current?.setSelectionRange(before.length, before.length);
  }

  function choose(menu: Menu, chosen: number): void {
    place(menu.before + menu.candidates[chosen], menu.after);
    setNotice({ ...menu, chosen });
  }

  function run(lines: readonly string[]): void {
    edit('');
    for (const text of lines) {
      history.add(text);
      onSubmit(text);
    }
  }

  /** False if there is nothing to complete, so that Tab keeps its usual meaning. */
  function complete(caret: number): boolean {
    if (notice?.kind === 'menu') {
      choose(notice, (notice.chosen + 1) % notice.candidates.length);
      return true;
    }
    const completion = completionAt(line.slice(0, caret));
    const hasCandidates = completion.tokens.length > 0 || completion.keyPrefix !== null;
    if (notice !== null || line.trim() === '' || !hasCandidates) return false;
    const [before, after] = [line.slice(0, completion.start), line.slice(caret)];
    const offer = (candidates: string[]): void => {
      // The learner may have typed on while the keys were being fetched.
      if (input.current?.value !== line) return;
      if (candidates.length === 0) setNotice({ kind: 'no-keys' });
      else if (candidates.length === 1) place(`${before}${candidates[0]} `, after.trimStart());
      else choose({ kind: 'menu', candidates, chosen: 0, before, after }, 0);
    };
    if (completion.keyPrefix === null) offer(completion.tokens);
    else void candidatesFor(completion, completeKey).then(offer);
    return true;
  }

  /** Whether the key was ours. */
  function press(key: string, { selectionStart, selectionEnd }: HTMLInputElement): boolean {
    const caret = selectionEnd ?? line.length;
    switch (key) {
      case 'Enter':
        run([line]);
        return true;
      case 'ArrowUp':
        place(history.earlier(line));
        return true;
      case 'ArrowDown':
        place(history.later(line));
        return true;
      case 'Tab':
        return complete(caret);
      case 'Escape':
        setNotice({ kind: 'leaving' });
        return false;
      case 'Ctrl+l':
        onClear();
        return true;
      case 'Ctrl+u':
        place('', line.slice(caret));
        return true;
      case 'Ctrl+c':
        // With text selected, it still means copy.
        if (selectionStart !== selectionEnd || !getSelection()?.isCollapsed) return false;
        history.rewind();
        edit('');
        onInterrupt();
        return true;
      default:
        return false;
    }
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.nativeEvent.isComposing || event.keyCode === KEY_CODE_OF_IME) return;
    if (event.altKey || event.metaKey || (event.shiftKey && event.key !== 'Enter')) return;
    const key = event.ctrlKey ? `Ctrl+${event.key.toLowerCase()}` : event.key;
    if (press(key, event.currentTarget)) event.preventDefault();
  }

  function onPaste(event: ClipboardEvent<HTMLInputElement>): void {
    const pasted = event.clipboardData.getData('text/plain');
    const { selectionStart, selectionEnd } = event.currentTarget;
    const whole = line.slice(0, selectionStart ?? 0) + pasted + line.slice(selectionEnd ?? 0);
    const commands = pastedCommands(whole);
    if (/[\r\n]/.test(pasted.trim())) {
      event.preventDefault();
      if (commands.length > MOST_PASTED_COMMANDS)
        setNotice({ kind: 'too-many-lines', count: commands.length });
      else run(commands);
    } else if (commands.length === 1 && commands[0] !== whole.trim()) {
      // One line that came with its prompt.
      event.preventDefault();
      place(commands[0]);
    }
  }

  return { line, notice, edit, choose, onKeyDown, onPaste };
}
