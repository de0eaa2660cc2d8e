import type { Subject } from '../../engine/frames/subject';
import type { WorldId } from '../../worker/api';
import { viewNamed } from '../views/lookup';
import type { Engine } from './engine';
import type { LiveRequest, Scene } from './player';

/** Asks the worker for the present state of the focus, trying the view's default subjects if it has none. */
export async function livePicture(
  engine: Engine,
  world: WorldId,
  db: number,
  { focus, position, recentKey }: LiveRequest,
): Promise<Pick<Scene, 'subject' | 'picture'>> {
  const { view, subject, chosen } = focus;
  const choice = viewNamed(view).subjects;
  const inspect = (wanted: Subject): ReturnType<Engine['inspect']> =>
    engine.inspect(world, { view, subject: wanted, position });

  if (subject && chosen === 'subject') return inspect(subject);
  const [firstDict] = choice?.dicts ?? [];
  const candidates = firstDict ? [subject, { kind: firstDict, db }] : [recentKey, subject];
  for (const candidate of candidates) {
    const inspection = candidate && (await inspect(candidate));
    if (inspection?.picture) return inspection;
  }
  if (firstDict) return { subject: { kind: firstDict, db }, picture: null };
  const [first] = await engine.keys(world, db, { encodings: choice?.keys?.encodings, limit: 1 });
  return first ? inspect({ kind: 'value', db, key: first.key }) : { subject: null, picture: null };
}
