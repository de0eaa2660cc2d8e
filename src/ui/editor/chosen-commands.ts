import { type FoundCommand, readCommands } from '../console/language/read-commands';
import type { CodeEditor } from './CodeArea';

/** The commands in the selection, or else on the caret's line. */
export function chosenCommands(code: CodeEditor): FoundCommand[] {
  const model = code.getModel()!;
  const selection = code.getSelection()!;
  const row = selection.startLineNumber - 1;
  if (!selection.isEmpty()) {
    return readCommands(model.getValueInRange(selection)).map((found) => ({
      ...found,
      row: found.row + row,
    }));
  }
  // The lines around it tell whether a line is whole. One with no prompt is still run if it is asked for.
  const inContext = readCommands(model.getValue()).filter((found) => found.row === row);
  if (inContext.length > 0) return inContext;
  return readCommands(model.getLineContent(row + 1)).map((found) => ({ ...found, row }));
}

/** After a line has run, the same keys run the next, so that a script can be stepped through. */
export function moveToNextCommand(code: CodeEditor): void {
  const selection = code.getSelection()!;
  const next = readCommands(code.getValue()).find(({ row }) => row >= selection.startLineNumber);
  if (!next || !selection.isEmpty()) return;
  code.setPosition({ lineNumber: next.row + 1, column: next.column + next.text.length + 1 });
  code.revealLine(next.row + 1);
}
