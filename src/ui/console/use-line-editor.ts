import { type ClipboardEvent, type KeyboardEvent, type RefObject, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { History } from './history';
import { candidatesFor, type CompleteKey, completionAt } from './language/complete';
import { doubtsIn, fixed } from './language/doubts';
import { type FoundCommand, promptLength, readCommands } from './language/read-commands';
import { readInput, type Refusal, refusalOfText } from './language/read-input';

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

/** Ctrl+R: the line holds what to look for. `draft` is the line as it was before. */
export interface Search {
  kind: 'search';
  candidates: string[];
  chosen: number;
  draft: string;
}

/** Commands that wait, since some of them may not mean what they say. */
export interface Held {
  kind: 'held';
  commands: FoundCommand[];
}

/** What the last key left to show under the line. Any edit clears it, or narrows a search. */
export type Notice =
  | Menu
  | { kind: 'no-keys' }
  | Search
  | Held
  | { kind: 'refused'; refusal: Refusal }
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
  choose: (menu: Menu | Search, chosen: number) => void;
  /** Runs the held commands, fixed or as they are. */
  release: (held: Held, fix: boolean) => void;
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

  function search(text: string, draft: string): void {
    setLine(text);
    setNotice({ kind: 'search', candidates: history.matching(text), chosen: 0, draft });
  }

  function choose(menu: Menu | Search, chosen: number): void {
    if (menu.kind === 'search') return place(menu.candidates[chosen]);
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

  function release({ commands }: Held, fix: boolean): void {
    run(commands.map((command) => (fix ? fixed(command) : command.text)));
    input.current?.focus();
  }

  function runUnlessDoubtful(commands: FoundCommand[]): void {
    if (commands.some(({ doubts }) => doubts.length > 0)) setNotice({ kind: 'held', commands });
    else run(commands.map(({ text }) => text));
  }

  /** Whether the key was the search's. */
  function pressInSearch(key: string, searching: Search): boolean {
    const { candidates, chosen } = searching;
    const match = candidates.at(chosen);
    switch (key) {
      case 'Ctrl+r':
      case 'ArrowUp':
        setNotice({ ...searching, chosen: Math.max(0, Math.min(chosen + 1, candidates.length - 1)) });
        return true;
      case 'ArrowDown':
        setNotice({ ...searching, chosen: Math.max(0, chosen - 1) });
        return true;
      case 'Enter':
        if (match !== undefined) run([match]);
        return true;
      case 'Tab':
      case 'ArrowRight':
        place(match ?? line);
        return true;
      case 'Escape':
      case 'Ctrl+c':
      case 'Ctrl+g':
        place(searching.draft);
        return true;
      default:
        return false;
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
    if (notice?.kind === 'search') return pressInSearch(key, notice);
    switch (key) {
      case 'Enter':
        if (notice?.kind === 'held') release(notice, false);
        else runUnlessDoubtful([{ text: line, row: 0, column: 0, prompted: false, doubts: doubtsIn(line) }]);
        return true;
      case 'Ctrl+r':
        search(line, line);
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
    if (/[\r\n]/.test(pasted.trim()) || refusalOfText(whole)) {
      event.preventDefault();
      readPaste(whole);
    } else if (promptLength(whole) > 0) {
      event.preventDefault();
      const commands = readCommands(whole);
      // A single line waits for Enter, as it would without its prompt.
      if (commands.length === 1 && commands[0].doubts.length === 0) place(commands[0].text);
      else readPaste(whole);
    }
  }

  function readPaste(text: string): void {
    const read = readInput(text);
    if ('reason' in read) setNotice({ kind: 'refused', refusal: read });
    else runUnlessDoubtful(read);
  }

  function type(text: string): void {
    if (notice?.kind === 'search') search(text, notice.draft);
    else edit(text);
  }

  return { line, notice, edit: type, choose, release, onKeyDown, onPaste };
}
