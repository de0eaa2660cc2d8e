import { type ComponentProps, createContext, type ReactNode, use } from 'react';
import type { Turn } from '../../../engine/labs/race/turn';
import { useLanguage } from '../../i18n';
import { Button } from '../../widgets/Button';
import { describeTurn } from './describe-move';

export interface Scheduler {
  /** What can be done at the moment on show. */
  turns: readonly Turn[];
  take(turn: Turn): void;
}

export const SchedulerContext = createContext<Scheduler>({ turns: [], take: () => undefined });

/** It stays focusable while its turn cannot be taken, so that the keyboard does not lose its place. */
export function TurnButton({
  turn,
  children,
  ...rest
}: { turn: Turn } & ComponentProps<typeof Button>): ReactNode {
  const language = useLanguage();
  const { turns, take } = use(SchedulerContext);
  const label = describeTurn(turn, language);
  const isPossible = turns.some((each) => describeTurn(each, language) === label);
  return (
    <Button aria-label={label} aria-disabled={!isPossible} onClick={() => isPossible && take(turn)} {...rest}>
      {children ?? label}
    </Button>
  );
}
