import { type Bytes, textFromBytes } from '../../engine/base/bytes';
import { NOTES } from '../../engine/catalog/config/notes';
import type { Fault, Line } from '../../engine/server/config/file/findings';
import type { Problem } from '../console/language/diagnose';
import type { Language } from '../i18n';
import type { Review } from './review';
import type { CheckedText } from './use-config-file';

const readable = (bytes: Bytes): string => textFromBytes(bytes) ?? bytes;
const nameIn = ({ text }: Line): string => readable(text.split(/[ \t]/)[0]);

/** The engine's findings as markers. Redis's own reason stays in its words, and a note on that line follows it. */
export function reviewConfig(checked: CheckedText | null, language: Language): Review {
  const { text = '', faults = [], remarks = [] } = checked ?? {};
  const lines = text.split('\n');
  const starts = [0];
  for (const line of lines) starts.push(starts[starts.length - 1] + line.length + 1);
  const spanOf = ({ number }: Line): Pick<Problem, 'start' | 'end'> => ({
    start: starts[number - 1] + Math.max(0, lines[number - 1].search(/[^ \t]/)),
    end: starts[number] - 1,
  });

  const notes = NOTES[language];
  const explain = ({ line, reason }: Fault): string => {
    const slip = remarks.find((remark) => remark.line.number === line.number);
    return readable(reason) + (slip ? ` · ${notes[slip.note]}` : '');
  };
  const faultyLines = new Set(faults.map(({ line }) => line.number));
  const problems: Problem[] = [
    ...faults.map((fault): Problem => ({
      ...spanOf(fault.line),
      severity: 'error',
      message: explain(fault),
    })),
    ...remarks
      .filter(({ line }) => !faultyLines.has(line.number))
      .map(({ line, note }): Problem => ({
        ...spanOf(line),
        severity: 'warning',
        message: `${nameIn(line)} · ${notes[note]}`,
      })),
  ];
  return { problems, doubt: null, skippedLines: null };
}
