import { useEffect } from 'react';
import type { Action } from '../../engine/world/action';
import { defineMessages, translated } from '../i18n';
import { useSession } from '../state/hooks';

const messages = defineMessages({
  en: {
    redis:
      'The lab has a Redis of its own. This console talks to another, so it cannot see or change the keys there.',
    clock: 'The lab keeps its own time. That clock belongs to the Redis behind this console.',
  },
  zh: {
    redis: '控制台连的不是实验室里的那个 Redis，看不到也改不了实验室里的键。',
    clock: '这是控制台那个 Redis 的时钟，实验室有自己的时间。',
  },
});

function topicOf(action: Action): 'redis' | 'clock' | null {
  if (action.kind === 'command') return 'redis';
  return action.kind === 'tick' || (action.kind === 'advance' && !action.isBackground) ? 'clock' : null;
}

/** A lab has nodes of its own. While it is on the stage, this tells whoever tries the console or the clock on it. */
export function useConsoleNote(): void {
  const session = useSession();
  useEffect(
    () =>
      session.onOutcome(({ logIndex }, action) => {
        const topic = topicOf(action);
        if (topic === null) return;
        const note = { content: translated((language) => messages[language][topic]) };
        const client = action.kind === 'command' ? action.client : undefined;
        // Queued, so that it comes after the reply.
        void session.enqueue(async () => session.transcript.add({ kind: 'note', note, client, logIndex }));
      }),
    [session],
  );
}
