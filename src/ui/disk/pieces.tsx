import type { ReactNode } from 'react';
import type { OpcodeName, TypeName } from '../../engine/persistence/explain/rdb-records';
import type { FileRecord, Piece } from '../../engine/persistence/explain/record';
import { formatByteSize, formatNumber, type Language } from '../i18n';
import { code, displayBytes, keyLabel, rich } from '../views/kit';
import { PIECE_WORDS, TYPE_LABELS } from './piece-words';

const VALUE_COLUMNS = 70;
const SUMMARY_COLUMNS = 20;
const HEX_BYTES_SHOWN = 16;

export function isPrefix({ form }: Piece): boolean {
  return form.endsWith('-prefix');
}

export function spellText(bytes: string): string {
  return bytes
    .split(/([\r\n])/)
    .map((part) => (part === '\r' ? '\\r' : part === '\n' ? '\\n' : part && displayBytes(part)))
    .join('');
}

/** Text as it reads, and anything else in hexadecimal. */
export function spellPiece({ bytes, length, form }: Piece, isInText: boolean): string {
  const shown = isInText || form === 'text' ? bytes : bytes.slice(0, HEX_BYTES_SHOWN);
  const spelled =
    isInText || form === 'text'
      ? spellText(shown)
      : [...shown].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join(' ');
  return length > shown.length ? `${spelled} …` : spelled;
}

function valueOf({ role, value }: Piece, language: Language, columns: number): string {
  if (role === 'opcode') return PIECE_WORDS[language].opcodes[value as OpcodeName];
  if (role === 'type') return TYPE_LABELS[value as TypeName] ?? value;
  return keyLabel(value, columns);
}

/** A record in a few words: the command, or the key. */
export function summaryOf({ pieces }: FileRecord, language: Language): string {
  const words = PIECE_WORDS[language];
  const [{ role }] = pieces;
  if (role === 'magic') return words.header;
  if (role === 'broken') return words.broken;
  const said = pieces.filter((piece) => !isPrefix(piece) && piece.value !== '');
  const spelled = said.map((piece) => valueOf(piece, language, SUMMARY_COLUMNS));
  if (role === 'type') return `${spelled[1] ?? '""'} · ${spelled[0]}`;
  if (role === 'part-name') return valueOf(pieces[0], language, VALUE_COLUMNS);
  return spelled.slice(role === 'argument-count' ? 1 : 0).join(' ');
}

export function explanationOf(piece: Piece, isInText: boolean, language: Language): ReactNode {
  const words = PIECE_WORDS[language];
  const { role, form, start, length, value } = piece;
  const subject = [words.roles[role], words.prefixes[form]].filter(Boolean).join(words.stop);
  const decoded = value !== '' && rich`${words.colon}${code(valueOf(piece, language, VALUE_COLUMNS))}`;
  const note = isInText && piece.bytes.endsWith('\r\n') ? words.lineEnd : length > 1 && words.forms[form];
  return (
    <>
      <small>{words.place(formatNumber(start), formatByteSize(length))}</small> {subject}
      {decoded}
      {words.stop}
      {note}
    </>
  );
}
