const MB = 1024 * 1024;

/** What a link or file may hold. */
export const LIMITS = {
  linkCharacters: 16_000,
  linkRequests: 5_000_000,
  fileBytes: 300 * MB,
  fileRequests: 200_000_000,
  jsonBytes: 64 * MB,
  rdbBytes: 512 * MB,
  logEntries: 200_000,
  sandboxes: 1000,
  /** How long someone else's log may take to replay. */
  replayMs: 15_000,
};

export type RefusalReason = 'damaged' | 'newer' | 'too-large' | 'too-long';

/** A link, file or stored sandbox that is not opened. Nothing has changed. */
export class Refusal extends Error {
  constructor(readonly reason: RefusalReason) {
    super(reason);
  }
}

export function reasonOf(error: unknown): RefusalReason {
  return error instanceof Refusal ? error.reason : 'damaged';
}
