import { createStore } from 'zustand';
import { type Bytes, textFromBytes } from '../../engine/base/bytes';
import { isErrorReply, type Reply } from '../../engine/protocol/reply';
import { quoteReadably } from '../../engine/protocol/split-arguments';
import type { Action } from '../../engine/world/action';
import type { ClientState } from '../../engine/world/client-state';
import type { PageOutcome } from '../../worker/api';
import { commandNote } from '../console/command-note';
import { clientOf, type Note, type TranscriptEntry } from '../console/transcript';
import { translated } from '../i18n';
import type { TimelineStep } from './history';
import {
  clockNote,
  connectionNote,
  expiryOffer,
  frameNotes,
  type OpenFrame,
  refusalNote,
  workloadNote,
} from './notes';

type WithoutId<Entry> = Entry extends unknown ? Omit<Entry, 'id'> : never;

/** For each console. */
const MOST_ENTRIES = 500;

interface Links {
  openFrame: OpenFrame;
  jumpTo: (elapsedMs: number) => void;
  stateOf: (client: number) => ClientState | undefined;
}

/** An argument as one would type it. Words in any script need no quotes. */
function typed(argument: Bytes): string {
  const text = textFromBytes(argument);
  return text !== null && /^[^\s"'\p{C}]+$/u.test(text) ? text : quoteReadably(argument);
}

/** What the consoles show of one session: lines, replies, and notes on what they set off. */
export class Transcript {
  readonly store = createStore<{ entries: TranscriptEntry[] }>(() => ({ entries: [] }));

  private lastId = 0;
  private firstIdOfAction = 1;
  /** The kinds of event noted since the last action, so that a running clock does not repeat itself. */
  private readonly noted = new Set<string>();
  private latestRemark = '';

  constructor(private readonly links: Links) {}

  add(entry: WithoutId<TranscriptEntry>): void {
    const { entries } = this.store.getState();
    const own = entries.filter((other) => clientOf(other) === clientOf(entry));
    const kept = own.length < MOST_ENTRIES ? entries : entries.filter((other) => other !== own[0]);
    this.store.setState({ entries: [...kept, { ...entry, id: ++this.lastId }] });
  }

  /** Empties one client's console, or all. */
  clear(client?: number): void {
    this.latestRemark = '';
    const { entries } = this.store.getState();
    this.store.setState({ entries: client ? entries.filter((entry) => clientOf(entry) !== client) : [] });
  }

  /** Shows a line after the prompt that its console has now. */
  echo(line: string, client: number): void {
    const state = this.links.stateOf(client);
    this.add({
      kind: 'input',
      line,
      client,
      address: state?.address,
      db: state?.db ?? 0,
      inTransaction: Boolean(state?.transaction),
    });
  }

  /** Shows a command before its reply is in. `line` is how the learner typed it, if they did. */
  begin(action: Action, line?: string): void {
    this.noted.clear();
    this.firstIdOfAction = this.lastId + 1;
    if (action.kind === 'command') this.echo(line ?? action.argv.map(typed).join(' '), action.client ?? 1);
    if (action.kind === 'connection' && action.change === 'open' && this.links.stateOf(action.client)) {
      this.note(connectionNote(), action.client);
    }
  }

  deliver({ deliveries, logIndex }: PageOutcome): void {
    for (const delivery of deliveries) this.add({ kind: 'reply', logIndex, ...delivery });
  }

  report(action: Action, outcome: PageOutcome, steps: TimelineStep[], clockPaused: boolean): void {
    if (action.kind === 'tick' || action.kind === 'advance') this.note(clockNote(action));
    this.deliver(outcome);

    const client = clientOf(action.kind === 'command' ? action : {});
    const reply = outcome.deliveries.find(
      (delivery) => delivery.client === client && !delivery.isRemark,
    )?.reply;
    if (action.kind === 'command' && reply !== undefined) this.noteOnReply(action.argv, reply, steps, client);
    for (const step of steps) {
      if (step.cause.kind === 'workload') this.note(workloadNote(step.cause));
      this.reportFrames([step], client, steps);
      if (clockPaused && step.cause.kind === 'command')
        this.note(expiryOffer(step, this.links.jumpTo), client);
    }
    this.amend((entry) => entry.id >= this.firstIdOfAction, { logIndex: outcome.logIndex });
  }

  /** Marks what came from this place in the log on as taken back. Returns how to unmark just that. */
  strikeFrom(logIndex: number): () => void {
    const isStruck = (entry: TranscriptEntry): boolean =>
      !entry.isUndone && (entry.logIndex ?? -1) >= logIndex;
    const ids = new Set(
      this.store.getState().entries.flatMap((entry) => (isStruck(entry) ? [entry.id] : [])),
    );
    const mark = (isUndone: boolean): void => this.amend(({ id }) => ids.has(id), { isUndone });
    mark(true);
    return () => mark(false);
  }

  reportFrames(steps: TimelineStep[], client = 1, wholeAction = steps): void {
    // In a network, the nodes' own events are the story. What a stream of writes does inside one would bury it.
    const told = this.links.stateOf(client)?.address
      ? steps.filter(({ cause }) => cause.kind !== 'cron')
      : steps;
    for (const note of frameNotes(told, this.noted, this.links.openFrame, wholeAction))
      this.note(note, client);
  }

  refuse(reason: string): void {
    this.note(refusalNote(reason));
  }

  /** An error is explained every time. A remark on versions is not made twice in a row. */
  private noteOnReply(argv: readonly Bytes[], reply: Reply, steps: TimelineStep[], client: number): void {
    const pictures = steps.flatMap(({ frames }) => frames.filter((frame) => frame.view === 'value'));
    const shown = pictures.at(-1)?.picture;
    const value = shown?.kind === 'summary' ? shown : undefined;
    const text = commandNote(argv, reply, 'en', value);
    if (text === null || (text === this.latestRemark && !isErrorReply(reply))) return;
    this.latestRemark = text;
    this.note({ content: translated((language) => commandNote(argv, reply, language, value)) }, client);
  }

  private amend(
    isMeant: (entry: TranscriptEntry) => boolean,
    change: Pick<TranscriptEntry, 'logIndex' | 'isUndone'>,
  ): void {
    const { entries } = this.store.getState();
    this.store.setState({
      entries: entries.map((entry) => (isMeant(entry) ? { ...entry, ...change } : entry)),
    });
  }

  private note(note: Note | null, client = 1): void {
    if (note) this.add({ kind: 'note', note, client });
  }
}
