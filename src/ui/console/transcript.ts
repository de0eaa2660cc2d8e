import type { ReactNode } from 'react';
import type { Protocol, Reply } from '../../engine/protocol/reply';

/** Something that a command or cron set off, shown apart from the reply. */
export interface Note {
  content: ReactNode;
  /** Makes the note a link or button: to the frame that shows it, or to a follow-up action. */
  onOpen?: () => void;
}

export interface PromptState {
  address?: string;
  db: number;
  inTransaction?: boolean;
}

/** What belongs to no client in particular goes in the first console. */
export function clientOf({ client = 1 }: { client?: number }): number {
  return client;
}

export type TranscriptEntry = {
  id: number;
  client?: number;
  /** The place in the log of the action that it came from, and whether that action has been taken back. */
  logIndex?: number;
  isUndone?: boolean;
} &
  /** A line that `isReplayed` came from a saved or shared log, and is not the learner's to recall. */
  (
    | ({ kind: 'input'; line: string; client: number; isReplayed?: boolean } & PromptState)
    /** `hiddenItems` counts the elements that were cut from a very long reply before it reached the page. */
    | {
        kind: 'reply';
        reply: Reply;
        protocol: Protocol;
        client: number;
        hiddenItems: number;
        /** Bytes that were cut from its last string. */
        hiddenBytes?: number;
        /** Messages that came just before it, too fast to be shown. */
        skipped?: number;
        /** It is redis-cli's own line, and came over no wire. */
        isRemark?: true;
      }
    | { kind: 'note'; note: Note }
    /** What redis-cli itself would print for a line that it cannot split into arguments. */
    | { kind: 'invalid-line' }
    /** `topic` is what followed `help`. */
    | { kind: 'help'; topic: string }
    /** The engine threw: our bug, not Redis's behaviour. */
    | { kind: 'bug'; message: string }
  );
