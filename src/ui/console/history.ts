import type { Persisted } from '../storage/persisted';

const MOST_LINES = 1000;
/** A longer line is recalled until the page closes, but would crowd the browser's small store. */
const LONGEST_STORED_LINE = 2000;

function withLast(lines: string[], line: string): string[] {
  return [...lines.filter((known) => known !== line), line].slice(-MOST_LINES);
}

/** The lines that were run, and the place that the arrow keys have reached among them. */
export class History {
  private lines: string[];
  /** Null while the draft is showing. */
  private position: number | null = null;
  private draft = '';

  constructor(private readonly stored?: Persisted<string[]>) {
    this.lines = stored?.get() ?? [];
  }

  /** A repeated line moves to the end, so that a loop of GETs does not bury everything else. */
  add(line: string): void {
    if (line.trim() === '') return;
    this.lines = withLast(this.lines, line);
    if (line.length <= LONGEST_STORED_LINE) this.stored?.update((lines) => withLast(lines, line));
    this.position = null;
  }

  /** For a line that was not typed. The echo of a typed one may come late, and must not disturb the arrows. */
  addIfNew(line: string): void {
    if (!this.lines.includes(line)) this.add(line);
  }

  /** The lines that contain this text in any letter case, the newest first. */
  matching(text: string): string[] {
    const wanted = text.toLowerCase();
    return this.lines.filter((line) => line.toLowerCase().includes(wanted)).reverse();
  }

  rewind(): void {
    this.position = null;
  }

  /** The line before the one showing. The draft is kept, for `later` to come back to. */
  earlier(showing: string): string {
    if (this.lines.length === 0) return showing;
    if (this.position === null) this.draft = showing;
    this.position = Math.max(0, (this.position ?? this.lines.length) - 1);
    return this.lines[this.position];
  }

  later(showing: string): string {
    if (this.position === null) return showing;
    this.position = this.position + 1 < this.lines.length ? this.position + 1 : null;
    return this.position === null ? this.draft : this.lines[this.position];
  }
}
