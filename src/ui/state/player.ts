import { createStore } from 'zustand';
import type { EventOf, Frame, PictureOf, ViewName } from '../../engine/frames/frame';
import type { Subject } from '../../engine/frames/subject';
import { viewNamed } from '../views/lookup';
import { type Focus, focusOn, follow, framesInFocus, weightOf } from './focus';
import { type TimelineStep, trimHistory } from './history';

/** What is on the stage: a frame, or with no event, the live picture. */
export interface Scene {
  view: ViewName;
  subject: Subject | null;
  picture: PictureOf<ViewName> | null;
  event: EventOf<ViewName> | null;
  /** False for the clock's redrawings, which come faster than a transition could finish. */
  animated: boolean;
}

export interface PlayerState {
  steps: TimelineStep[];
  focus: Focus;
  /** `index` counts the step's frames that are in focus. Null is the present. */
  playhead: { step: TimelineStep; index: number } | null;
  /** `resting` has played all there is, and goes on when more arrives. */
  mode: 'playing' | 'paused' | 'resting';
  speed: number;
  scene: Scene | null;
}

export interface LiveRequest {
  focus: Focus;
  position: number | undefined;
  /** The value that the last command used, for a view that shows values. */
  recentKey: Subject | null;
}

export type LiveSource = (request: LiveRequest) => Promise<Pick<Scene, 'subject' | 'picture'>>;

/** How long a frame stays at normal speed. */
export const FRAME_MS = 2000;

/** Playback that has fallen further behind the clock than this many steps jumps to the newest. */
const MOST_STEPS_BEHIND = 3;

const FREE_FOCUS: Focus = { view: 'dict', subject: null, pinned: false, chosen: 'nothing' };

/** Decides what the stage shows: it holds the timeline's steps and moves a playhead through their frames. */
export class Player {
  readonly store = createStore<PlayerState>(() => ({
    steps: [],
    focus: FREE_FOCUS,
    playhead: null,
    mode: 'resting',
    speed: 1,
    scene: null,
  }));

  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Counts scenes, so that a live picture that arrives late cannot replace a newer one. */
  private sceneNumber = 0;
  private position: number | undefined;
  private recentKey: Subject | null = null;

  constructor(private readonly liveSource: LiveSource) {}

  private get state(): PlayerState {
    return this.store.getState();
  }

  reset(focus: Partial<Focus>): void {
    this.recentKey = null;
    this.store.setState({ steps: [] });
    this.show({ focus: { ...FREE_FOCUS, ...focus }, playhead: null, mode: 'resting' });
  }

  /** Gives the timeline the steps of another moment. The caller goes on to show something. */
  replaceSteps(steps: TimelineStep[]): void {
    clearTimeout(this.timer);
    this.store.setState({ steps });
  }

  /** Adds steps to the timeline and leaves the stage as it is. */
  record(steps: TimelineStep[]): void {
    if (steps.length === 0) return;
    this.recentKey = steps[steps.length - 1].opened.at(0) ?? this.recentKey;
    this.store.setState({
      steps: trimHistory([...this.state.steps, ...steps], this.state.playhead?.step.id),
    });
  }

  /** Plays what the learner's action set off, from its first step that shows its most telling kind of event. */
  present(steps: TimelineStep[], mode: 'playing' | 'paused' = 'playing'): void {
    this.record(steps);
    let best: { step: TimelineStep; focus: Focus; weight: number } | undefined;
    for (const step of steps.filter((candidate) => this.state.steps.includes(candidate))) {
      const focus = follow(step, this.state.focus);
      const weight = focus ? Math.max(...framesInFocus(step, focus).map(weightOf)) : 0;
      if (focus && (!best || weight > best.weight)) best = { step, focus, weight };
    }
    if (best) this.show({ focus: best.focus, playhead: { step: best.step, index: 0 }, mode });
    else this.skipToPresent();
  }

  /** Plays these steps one after another, as far as they have something to show in focus. */
  playFromFirstOf(steps: TimelineStep[]): void {
    this.enterFirstOf(steps, 'first', 'playing');
  }

  /** The running clock moved. Its steps play only on an idle stage, and only if they belong in its view. */
  clockAdvanced(steps: TimelineStep[]): void {
    this.record(steps);
    const { mode, focus, playhead } = this.state;
    if (mode !== 'resting') return;
    const timely = viewNamed(focus.view).changesWithTime;
    if (this.playFirstOf(steps)) return;
    if (timely || (playhead === null && steps.length > 0)) this.show({ playhead: null }, playhead !== null);
  }

  selectView(view: ViewName): void {
    const chosen: Focus = { view, subject: null, pinned: this.state.focus.pinned, chosen: 'view' };
    const step = this.state.playhead?.step;
    const focus = step && follow(step, { ...chosen, pinned: true });
    if (!focus) return this.show({ focus: chosen, playhead: null, mode: 'resting' });
    this.show({
      focus: { ...chosen, subject: focus.subject },
      playhead: { step, index: 0 },
      mode: this.state.mode === 'paused' ? 'paused' : 'playing',
    });
  }

  /** Changes the focus and shows the present there. */
  setFocus(change: Partial<Focus>): void {
    this.show({ focus: { ...this.state.focus, ...change }, playhead: null, mode: 'resting' });
  }

  /** Changes how the stage treats the steps to come, without moving it. */
  hold(change: Partial<Pick<Focus, 'pinned' | 'chosen'>>): void {
    this.store.setState({ focus: { ...this.state.focus, ...change } });
  }

  /** A subject belongs to one database, so another database starts from the view's default. */
  forgetSubject(): void {
    const { focus } = this.state;
    this.recentKey = null;
    this.setFocus({ subject: null, chosen: focus.chosen === 'subject' ? 'view' : focus.chosen });
  }

  moveWindow(position: number): void {
    this.position = position;
    this.skipToPresent();
  }

  setSpeed(speed: number): void {
    this.store.setState({ speed });
    this.schedule();
  }

  skipToPresent(): void {
    this.show({ playhead: null, mode: 'resting' });
  }

  /** Pauses, goes on, or when everything has been played, plays the last step again. */
  togglePlay(): void {
    const { mode, playhead, steps } = this.state;
    if (mode === 'playing') return this.show({ mode: 'paused' });
    if (mode === 'paused' && playhead && playhead.index < this.frames().length - 1) {
      return this.show({ playhead: { ...playhead, index: playhead.index + 1 }, mode: 'playing' });
    }
    this.enterFirstOf(playhead ? [playhead.step] : steps.toReversed(), 'first', 'playing');
  }

  next(): void {
    const { playhead, steps } = this.state;
    if (!playhead) return;
    if (playhead.index < this.frames().length - 1) return this.seek(playhead.index + 1);
    const later = steps.filter((step) => step.id > playhead.step.id);
    if (!this.enterFirstOf(later, 'first', 'paused')) this.skipToPresent();
  }

  /** Says whether there was an earlier frame at hand. */
  back(): boolean {
    const { playhead, steps } = this.state;
    if (playhead && playhead.index > 0) {
      this.seek(playhead.index - 1);
      return true;
    }
    const earlier = steps.filter((step) => !playhead || step.id < playhead.step.id);
    return this.enterFirstOf(earlier.reverse(), 'last', 'paused');
  }

  /** Pauses on a frame of the present step. */
  seek(index: number): void {
    const { playhead } = this.state;
    if (playhead) this.show({ playhead: { ...playhead, index }, mode: 'paused' });
  }

  /** Pauses at the start of a step, in whichever view has something of it to show. */
  openStep(step: TimelineStep): void {
    const { focus } = this.state;
    const found = follow(step, focus) ?? follow(step, { ...focus, pinned: false, chosen: 'nothing' });
    if (!found) return this.skipToPresent();
    this.show({ focus: { ...found, pinned: focus.pinned }, playhead: { step, index: 0 }, mode: 'paused' });
  }

  /** Pauses on one frame, or shows the present in its view if its step has left the timeline. */
  openFrame(stepId: number, frameNumber: number, view: ViewName): void {
    const step = this.state.steps.find(({ id }) => id === stepId);
    if (!step) return this.setFocus({ view, subject: null, chosen: 'view' });
    const frame = step.frames[frameNumber];
    const focus = focusOn(frame, this.state.focus);
    this.show({
      focus,
      playhead: { step, index: framesInFocus(step, focus).indexOf(frame) },
      mode: 'paused',
    });
  }

  private frames(): Frame[] {
    const { playhead, focus } = this.state;
    return playhead ? framesInFocus(playhead.step, focus) : [];
  }

  /** Moves to the first of these steps that has something to show, staying in the present view if it can. */
  private enterFirstOf(steps: TimelineStep[], end: 'first' | 'last', mode: PlayerState['mode']): boolean {
    const current = this.state.focus;
    for (const step of steps) {
      const focus =
        framesInFocus(step, current).length > 0 && current.subject ? current : follow(step, current);
      if (!focus) continue;
      const index = end === 'first' ? 0 : framesInFocus(step, focus).length - 1;
      this.show({ focus, playhead: { step, index }, mode });
      return true;
    }
    return false;
  }

  /** Plays on into these steps, without leaving the view or the subject that is on the stage. */
  private playFirstOf(steps: TimelineStep[]): boolean {
    const focus = {
      ...this.state.focus,
      subject: this.state.focus.subject ?? this.state.scene?.subject ?? null,
    };
    const waiting = steps.filter((step) => framesInFocus(step, focus).length > 0);
    const isBehindClock = waiting.length > MOST_STEPS_BEHIND && waiting[0].cause.kind === 'cron';
    const step = waiting.at(isBehindClock ? -1 : 0);
    if (step) this.show({ focus, playhead: { step, index: 0 }, mode: 'playing' });
    return step !== undefined;
  }

  private playOn(): void {
    const { playhead, steps } = this.state;
    if (!playhead) return;
    if (playhead.index < this.frames().length - 1) {
      this.show({ playhead: { ...playhead, index: playhead.index + 1 } });
    } else if (!this.playFirstOf(steps.filter((step) => step.id > playhead.step.id))) {
      // A workload has frames only of its beginning, so the stage must not rest on one.
      if (playhead.step.cause.kind === 'workload') this.skipToPresent();
      else this.store.setState({ mode: 'resting' });
    }
  }

  private schedule(): void {
    clearTimeout(this.timer);
    const { playhead, mode, speed } = this.state;
    if (mode !== 'playing' || !playhead) return;
    const frames = this.frames();
    const frame = frames[playhead.index];
    const pace = viewNamed(frame.view).pace?.(frame) ?? 1;
    // A step's last frame holds its conclusion, so it gets longer.
    const linger = playhead.index === frames.length - 1 ? 1.5 : 1;
    this.timer = setTimeout(() => this.playOn(), (FRAME_MS * pace * linger) / speed);
  }

  private show(change: Partial<PlayerState>, animated = true): void {
    const { focus, playhead } = { ...this.state, ...change };
    const sceneNumber = ++this.sceneNumber;
    if (change.focus) this.position = undefined;
    if (playhead) {
      const frame = framesInFocus(playhead.step, focus)[playhead.index];
      this.store.setState({ ...change, scene: { ...frame, animated } });
    } else {
      this.store.setState(change);
      void this.liveSource({ focus, position: this.position, recentKey: this.recentKey }).then((live) => {
        if (sceneNumber !== this.sceneNumber) return;
        this.store.setState({ scene: { ...live, view: focus.view, event: null, animated } });
      });
    }
    this.schedule();
  }
}
