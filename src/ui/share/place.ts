import { framesInFocus } from '../state/focus';
import type { TimelineStep } from '../state/history';
import type { Session } from '../state/session';
import type { Place } from '../storage/format/schema';

/** What the stage shows, in terms that a replay can find again. */
export function placeOf({ player, travel, store }: Session): Place {
  const { focus, playhead: shown, scene } = player.store.getState();
  const { panel } = store.getState();
  // A panel shows the world that is being visited, whatever frame lies under it.
  const playhead = panel ? null : shown;
  const logIndex = playhead?.step.logIndex ?? travel.store.getState().visiting;
  const frame = playhead && { atMicros: playhead.step.atMicros, index: playhead.index };
  return {
    view: focus.view,
    subject: focus.subject ?? scene?.subject ?? null,
    panel,
    moment: logIndex === null ? null : { logIndex, frame },
  };
}

export async function goTo(session: Session, { view, subject, panel, moment }: Place): Promise<void> {
  const { player, travel } = session;
  const findStep = (): TimelineStep | undefined =>
    player.store
      .getState()
      .steps.find((step) => step.logIndex === moment?.logIndex && step.atMicros === moment.frame?.atMicros);

  if (moment && !findStep()) await travel.visit(moment.logIndex, moment.frame?.atMicros);
  player.setFocus({ view, subject, chosen: subject ? 'subject' : 'view' });
  const step = findStep();
  const frame = step && framesInFocus(step, player.store.getState().focus)[moment!.frame!.index];
  if (frame) player.openFrame(step.id, step.frames.indexOf(frame), view);
  if (panel) session.showPanel(panel);
  // The reader is free to go on, so the stage follows their commands as usual.
  player.hold({ chosen: 'nothing' });
}
