import type { Frame, ViewName } from '../../engine/frames/frame';
import type { Subject } from '../../engine/frames/subject';
import type { Step } from '../../engine/world/outcome';
import { WEIGHT } from '../views/definition';
import { viewNamed } from '../views/lookup';

/** What the stage shows, and how firmly it stays there. */
export interface Focus {
  view: ViewName;
  /** Null leaves it to the view's default. */
  subject: Subject | null;
  /** A pinned stage never leaves its view, nor a subject that was chosen. */
  pinned: boolean;
  /** What the learner picked by hand. Only a telling event pulls the stage away from it. */
  chosen: 'nothing' | 'view' | 'subject';
}

export function subjectId(subject: Subject): string {
  return `${subject.kind}:${subject.db}:${subject.kind === 'value' ? subject.key : ''}`;
}

function showsSubject(frame: Frame, subject: Subject | null): boolean {
  return subject === null || subjectId(frame.subject) === subjectId(subject);
}

/** The frames of a step that belong on the stage as it is focused. */
export function framesInFocus(step: Step, focus: Focus): Frame[] {
  return step.frames.filter((frame) => frame.view === focus.view && showsSubject(frame, focus.subject));
}

export function weightOf(frame: Frame): number {
  return viewNamed(frame.view).weight(frame);
}

function heaviest(frames: Frame[]): Frame | undefined {
  return frames.reduce((best, frame) => (weightOf(frame) > weightOf(best) ? frame : best), frames[0]);
}

export function focusOn(frame: Frame, focus: Focus): Focus {
  const sameView = frame.view === focus.view;
  const chosen = sameView && (focus.chosen !== 'subject' || showsSubject(frame, focus.subject));
  return { ...focus, view: frame.view, subject: frame.subject, chosen: chosen ? focus.chosen : 'nothing' };
}

/** The focus in which a step is best seen, or null if the stage should show nothing of it. */
export function follow(step: Step, focus: Focus): Focus | null {
  const wanted = focus.chosen === 'subject' ? focus.subject : null;
  const here = heaviest(
    step.frames.filter((frame) => frame.view === focus.view && showsSubject(frame, wanted)),
  );
  if (focus.pinned || (here && focus.chosen !== 'nothing')) return here ? focusOn(here, focus) : null;

  const best = heaviest(step.frames);
  if (!best || weightOf(best) < (focus.chosen === 'nothing' ? WEIGHT.lookup : WEIGHT.purpose)) return null;
  return focusOn(here && weightOf(here) === weightOf(best) ? here : best, focus);
}
