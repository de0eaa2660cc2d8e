import { type ReactNode, type RefObject, useEffect, useEffectEvent, useRef } from 'react';
import { usePresenting } from '../classroom/presenting';
import { useMessages } from '../i18n';
import type { Persisted } from '../storage/persisted';
import { useTheme } from '../theme/theme';
import styles from './Editor.module.css';
import { MESSAGES } from './messages';
import type { Mode } from './mode';
import { editor, KeyCode, KeyMod, MarkerSeverity, Range } from './monaco';
import type { Review } from './review';
import { applyTheme } from './themes';

export type CodeEditor = editor.IStandaloneCodeEditor;

/** A model outlasts the pane, so that closing it does not lose the undo history. */
const models = new Map<Persisted<string>, editor.ITextModel>();

function modelOf(document: Persisted<string>, mode: Mode): editor.ITextModel {
  const known = models.get(document);
  if (known) return known;
  const model = editor.createModel(document.get(), mode);
  model.setEOL(editor.EndOfLineSequence.LF);
  model.updateOptions({ tabSize: 2, indentSize: 2 });
  let isFollowing = false;
  model.onDidChangeContent(() => {
    if (!isFollowing) document.set(model.getValue());
  });
  // A file, a fix, a lesson or another tab replaces the text as one edit, which can be undone.
  document.subscribe((text) => {
    if (text === model.getValue()) return;
    isFollowing = true;
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
    model.pushStackElement();
    isFollowing = false;
  });
  models.set(document, model);
  return model;
}

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  minimap: { enabled: false },
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 12,
  overviewRulerLanes: 0,
  padding: { top: 6, bottom: 6 },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8 },
  fixedOverflowWidgets: true,
  wordBasedSuggestions: 'off',
  quickSuggestions: { other: true, strings: true, comments: false },
  // As in the console, Tab completes. Enter always ends the line, even if it could be the start of a longer word.
  acceptSuggestionOnEnter: 'off',
};

interface CodeAreaProps {
  ref: RefObject<CodeEditor | null>;
  document: Persisted<string>;
  mode: Mode;
  review: Review;
  takesFocus: boolean;
  onRun: (everything: boolean) => void;
  onSelect: (hasSelection: boolean) => void;
}

export function CodeArea({
  ref,
  document,
  mode,
  review,
  takesFocus,
  onRun,
  onSelect,
}: CodeAreaProps): ReactNode {
  const { codeLabel } = useMessages(MESSAGES);
  const theme = useTheme();
  const fontSize = usePresenting(({ layout }) => (layout === null ? 13 : 19));
  const container = useRef<HTMLDivElement>(null);
  const run = useEffectEvent(onRun);
  const select = useEffectEvent(onSelect);
  const focus = useEffectEvent((code: CodeEditor) => takesFocus && code.focus());

  useEffect(() => applyTheme(theme), [theme]);

  useEffect(() => {
    const fontFamily = getComputedStyle(container.current!).fontFamily;
    const code = editor.create(container.current!, {
      ...OPTIONS,
      fontFamily,
      model: modelOf(document, mode),
    });
    code.addCommand(KeyMod.CtrlCmd | KeyCode.Enter, () => run(false));
    code.addCommand(KeyMod.CtrlCmd | KeyMod.Shift | KeyCode.Enter, () => run(true));
    code.onDidChangeCursorSelection(({ selection }) => select(!selection.isEmpty()));
    focus(code);
    ref.current = code;
    return () => {
      select(false);
      code.dispose();
    };
  }, [ref, document, mode]);

  useEffect(
    () => ref.current!.updateOptions({ fontSize, ariaLabel: codeLabel }),
    [ref, document, fontSize, codeLabel],
  );

  useEffect(() => {
    const code = ref.current!;
    const model = code.getModel()!;
    const markers = review.problems.map(({ start, end, severity, message }) => ({
      ...Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)),
      severity: severity === 'error' ? MarkerSeverity.Error : MarkerSeverity.Warning,
      message,
    }));
    editor.setModelMarkers(model, 'rehash', markers);
    const skipped = code.createDecorationsCollection(
      (review.skippedLines ?? []).map((line) => ({
        range: new Range(line, 1, line, 1),
        options: { isWholeLine: true, inlineClassName: styles.skipped },
      })),
    );
    return () => skipped.clear();
  }, [ref, document, review]);

  // Spaces and arrows typed here are not the timeline's shortcuts.
  return <div ref={container} className={styles.code} onKeyDown={(event) => event.stopPropagation()} />;
}
