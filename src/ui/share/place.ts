import { framesInFocus } from '../state/focus';
import type { Session } from '../state/session';
import type { Place } from '../storage/format/schema';

/** What the stage shows, in terms that a replay can find again. */
export function placeOf({ player, travel }: Session): Place {
  const { focus, playhead, scene } = player.store.getState();
  const logIndex = playhead?.step.logIndex ?? travel.store.getState().visiting;
  const frame = playhead && { atMicros: playhead.step.atMicros, index: playhead.index };
  return {
    view: focus.view,
    subject: focus.subject ?? scene?.subject ?? null,
    moment: logIndex === null ? null : { logIndex, frame },
  };
}

export async function goTo({ player, travel }: Session, { view, subject, moment }: Place): Promise<void> {
  const findStep = (): ReturnType<typeof player.store.getState>['steps'][number] | undefined =>
    player.store
      .getState()
      .steps.find((step) => step.logIndex === moment?.logIndex && step.atMicros === moment.frame?.atMicros);

  if (moment && !findStep()) await travel.visit(moment.logIndex, moment.frame?.atMicros);
  player.setFocus({ view, subject, chosen: subject ? 'subject' : 'view' });
  const step = findStep();
  const frame = step && framesInFocus(step, player.store.getState().focus)[moment!.frame!.index];
  if (frame) player.openFrame(step.id, step.frames.indexOf(frame), view);
  // The reader is free to go on, so the stage follows their commands as usual.
  player.hold({ chosen: 'nothing' });
}
