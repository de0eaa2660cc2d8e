import type { EventOf, Frame, PictureOf, ViewName } from '../../frames/frame';
import type { Subject } from '../../frames/subject';
import { Value } from '../../values/value';
import type { Omitted } from '../outcome';
import { clipped } from './clip';

export const FRAMES_PER_VIEW = 60;
const MILESTONES_PER_VIEW = 12;
const VALUES_NAMED = 64;

/** Events that tell how a long story ends. They have an allowance of their own. */
const MILESTONES = new Set(['resize', 'finish', 'reply', 'convert', 'promote', 'cycle', 'stuck', 'tally']);

/** A frame's structure belongs to a database's dict, or to a value whose key may not be known yet. */
export type Owner = Subject | Value;

export interface Recording {
  frames: Frame[];
  omitted: Omitted[];
  opened: Subject[];
}

interface Allowance {
  frames: number;
  milestones: number;
  omitted: Map<string, number>;
}

/** The frames of one step, capped for each view. */
export class Reel {
  private readonly frames: { owner: Owner; frame: Omit<Frame, 'subject'> }[] = [];
  private readonly allowances = new Map<ViewName, Allowance>();
  private readonly names = new Map<Value, Subject>();

  /** With a `limit` of 0 everything is only counted. */
  constructor(private readonly limit: number) {}

  has(view: ViewName): boolean {
    return this.allowances.has(view);
  }

  /** Whether there is room for this frame. If not, it is counted. `cost` is how many frames it weighs. */
  admits(view: ViewName, kind: string, cost = 1): boolean {
    let left = this.allowances.get(view);
    if (left === undefined) {
      left = {
        frames: this.limit,
        milestones: Math.min(this.limit, MILESTONES_PER_VIEW),
        omitted: new Map(),
      };
      this.allowances.set(view, left);
    }
    if (left.frames > 0) {
      left.frames -= cost;
      return true;
    }
    if (left.milestones > 0 && MILESTONES.has(kind)) {
      left.milestones--;
      return true;
    }
    left.omitted.set(kind, (left.omitted.get(kind) ?? 0) + 1);
    return false;
  }

  add<View extends ViewName>(view: View, owner: Owner, event: EventOf<View>, picture: PictureOf<View>): void {
    this.frames.push({ owner, frame: { view, event: clipped(event), picture: clipped(picture) } });
  }

  name(value: Value, db: number, key: string): void {
    if (this.names.size < VALUES_NAMED) this.names.set(value, { kind: 'value', db, key });
  }

  finish(): Recording {
    const frames = this.frames.flatMap(({ owner, frame }) => {
      // A value that never got a key was a command's temporary.
      const subject = owner instanceof Value ? this.names.get(owner) : owner;
      return subject === undefined ? [] : [{ ...frame, subject } as Frame];
    });
    const omitted = [...this.allowances].flatMap(([view, left]) =>
      [...left.omitted].map(([kind, count]) => ({ view, kind, count })),
    );
    return { frames, omitted, opened: [...this.names.values()] };
  }
}
