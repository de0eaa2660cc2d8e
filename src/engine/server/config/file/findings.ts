import type { Bytes } from '../../../base/bytes';
import type { Note } from '../../../catalog/config/notes';
import { REDIS_VERSION } from '../../server';

export interface Line {
  /** From 1, within its own file. */
  number: number;
  /** Without the white space around it. */
  text: Bytes;
  /** The argument of the `include` that led to it, or null in the main file. */
  source: Bytes | null;
}

/** Something that stops the server from starting. */
export interface Fault {
  line: Line;
  reason: Bytes;
  /** What the server prints before it exits. */
  report: Bytes;
}

export interface Remark {
  line: Line;
  note: Note;
}

/** The message is Redis's, or begins "Rehash cannot". */
export class LineError extends Error {
  constructor(
    reason: Bytes,
    /** Redis logs a few faults, where it gives most a heading and their line. */
    readonly style: 'framed' | 'logged' | 'logged-later' = 'framed',
  ) {
    super(reason);
  }
}

export const HEADING = `*** FATAL CONFIG FILE ERROR (Redis ${REDIS_VERSION}) ***`;

export function faultAt(line: Line, { message: reason, style }: LineError): Fault {
  const frame = [HEADING, `Reading the configuration file, at line ${line.number}`, `>>> '${line.text}'`];
  return { line, reason, report: style === 'framed' ? [...frame, reason].join('\n') : reason };
}
