import type { ComponentType, ReactNode } from 'react';
import type { EventOf, Frame, PictureOf, ViewName } from '../../engine/frames/frame';
import type { Subject } from '../../engine/frames/subject';
import type { Action } from '../../engine/world/action';
import type { Localized } from '../i18n';

export interface Size {
  width: number;
  height: number;
}

/** A view stays mounted while its subject stays the same, so it can animate from one picture to the next. */
export interface ViewProps<View extends ViewName> {
  picture: PictureOf<View>;
  /** Null for a live picture. */
  event: EventOf<View> | null;
  subject: Subject;
  /** The room, in CSS pixels: about 1000 × 400 on a laptop and 370 × 400 on a phone. More than that scrolls. */
  size: Size;
  /** How long the move to this picture should take, in milliseconds; 0 under reduced motion. */
  duration: number;
  /** Shows the live picture, with its detail window centred on this bucket or rank. */
  onMoveWindow: (position: number) => void;
}

/** How telling a frame is. The stage follows a command to the view and subject of its heaviest frame. */
export const WEIGHT = {
  lookup: 1,
  write: 2,
  rehashStep: 3,
  /** What the command is about: a SCAN step, a skiplist search, a new deadline. */
  purpose: 4,
  /** A resize begins or ends, or an encoding changes. */
  reshape: 5,
  expiry: 6,
  eviction: 7,
} as const;

/** What a view says, in one language. Build sentences with the kit's `rich`. */
export interface ViewText<View extends ViewName> {
  title: string;
  /** One sentence on what just happened and why. The stage has room for two lines, about 200 characters. */
  frame: (frame: Frame<View>) => ReactNode;
  /** One sentence on the present state. */
  live: (picture: PictureOf<View>, subject: Subject) => ReactNode;
  /** A short console note for a frame worth one, else null. The console shows the first of each kind a step. */
  note?: (frame: Frame<View>) => ReactNode;
  /** Follows "and": "9,412 more moves". */
  omitted: (kind: EventOf<View>['kind'], count: number) => string;
  /** What the view would show if it had anything, and the label of the button that runs the example. */
  empty: ReactNode;
  example: string;
  /** Replaces both when the subject is one key, which the example would leave as it is. */
  emptyKey?: string;
}

export interface SubjectChoice {
  /** Which of the selected database's dicts the view can show. The first is its default. */
  dicts: ('keyspace' | 'expires')[];
  /** Set if it can show a key's value: those with these encodings, or any. With no dicts, a key is the default. */
  keys?: { encodings?: string[] };
}

export interface ViewDefinition<View extends ViewName> {
  name: View;
  /** Load it with React's `lazy`, so that D3 and the drawing code stay out of the first download. */
  Component: ComponentType<ViewProps<View>>;
  text: Localized<ViewText<View>>;
  /** The stage offers a picker when there is more than one choice. */
  subjects: SubjectChoice;
  weight: (frame: Frame<View>) => number;
  /** How long a frame stays during playback, relative to the usual 2 s. */
  pace?: (frame: Frame<View>) => number;
  /** Whether the picture changes with time alone, so that a running clock must keep redrawing it. */
  changesWithTime?: boolean;
  /** Whether a live picture has nothing to draw, so that the stage offers the example instead. */
  isEmpty: (picture: PictureOf<View>) => boolean;
  /** Runs in the learner's own world, so it must not destroy data. The stage plays the last action. */
  example: Action[];
}
