import { expect, it } from 'vitest';
import { Attempt } from './attempt';
import { KEYSPACE_TABLE } from './kit';
import type { Seen } from './seen';

it('shows the lines that a run will send: from the set-up if it is fresh, else from the present', () => {
  const script = (seen: Seen): string[] => [`ECHO ${seen.db.keys.size}`];
  const shows = (): boolean => true;
  const runs = { fresh: { script, shows, fresh: true }, onward: { script, shows } };
  const attempt = new Attempt({ id: 'step', stage: KEYSPACE_TABLE, setup: ['SET a 1'], runs });
  const { fresh, onward } = attempt.play(['SET b 2']).snapshot().runs;
  expect([fresh.cues[0].line, onward.cues[0].line]).toEqual(['ECHO 1', 'ECHO 2']);
});
