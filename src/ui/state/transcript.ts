import { createStore } from 'zustand';
import { type Bytes, textFromBytes } from '../../engine/base/bytes';
import { quoteReadably } from '../../engine/protocol/split-arguments';
import type { Action } from '../../engine/world/action';
import type { PageOutcome } from '../../worker/api';
import { commandNote } from '../console/command-note';
import type { Note, TranscriptEntry } from '../console/transcript';
import { translated } from '../i18n';
import type { TimelineStep } from './history';
import { clockNote, expiryOffer, frameNotes, type OpenFrame, refusalNote, workloadNote } from './notes';

type WithoutId<Entry> = Entry extends unknown ? Omit<Entry, 'id'> : never;

export const MOST_ENTRIES = 500;

/** An argument as one would type it. Words in any script need no quotes. */
function typed(argument: Bytes): string {
  const text = textFromBytes(argument);
  return text !== null && /^[^\s"'\p{C}]+$/u.test(text) ? text : quoteReadably(argument);
}

/** What the console shows of one session: lines, replies, and notes on what they set off. */
export class Transcript {
  readonly store = createStore<{ entries: TranscriptEntry[] }>(() => ({ entries: [] }));

  private lastId = 0;
  /** The kinds of event noted since the last action, so that a running clock does not repeat itself. */
  private readonly noted = new Set<string>();

  constructor(private readonly links: { openFrame: OpenFrame; jumpTo: (elapsedMs: number) => void }) {}

  add(entry: WithoutId<TranscriptEntry>): void {
    const { entries } = this.store.getState();
    this.store.setState({ entries: [...entries.slice(1 - MOST_ENTRIES), { ...entry, id: ++this.lastId }] });
  }

  clear(): void {
    this.store.setState({ entries: [] });
  }

  /** Shows a command before its reply is in. `line` is how the learner typed it, if they did. */
  begin(action: Action, db: number, line?: string): void {
    this.noted.clear();
    if (action.kind !== 'command') return;
    this.add({
      kind: 'input',
      line: line ?? action.argv.map(typed).join(' '),
      client: action.client ?? 1,
      db,
    });
  }

  report(action: Action, outcome: PageOutcome, steps: TimelineStep[], clockPaused: boolean): void {
    for (const delivery of outcome.deliveries) this.add({ kind: 'reply', ...delivery });
    if (action.kind === 'tick' || action.kind === 'advance') this.note(clockNote(action));

    const reply = outcome.deliveries.at(0)?.reply;
    if (action.kind === 'command' && reply !== undefined && commandNote(action.argv, reply, 'en')) {
      this.note({ content: translated((language) => commandNote(action.argv, reply, language)) });
    }
    for (const step of steps) {
      if (step.cause.kind === 'workload') this.note(workloadNote(step.cause));
      this.reportFrames([step]);
      if (clockPaused && step.cause.kind === 'command') this.note(expiryOffer(step, this.links.jumpTo));
    }
  }

  reportFrames(steps: TimelineStep[]): void {
    for (const note of steps.flatMap((step) => frameNotes(step, this.noted, this.links.openFrame)))
      this.note(note);
  }

  refuse(reason: string): void {
    this.note(refusalNote(reason));
  }

  private note(note: Note | null): void {
    if (note) this.add({ kind: 'note', note });
  }
}
