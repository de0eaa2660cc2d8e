import { type ReactNode, useEffect, useState } from 'react';
import { useSession } from '../state/hooks';
import { useConsoleNote } from './use-console-note';

/**
 * Holds a lab that has a Redis of its own. It begins afresh with each world, so that a lesson's step does not
 * open scrolled down, or with what was typed in the step before.
 */
export function LabFrame({ className, children }: { className: string; children: ReactNode }): ReactNode {
  const { journal } = useSession().travel;
  const [worldCount, setWorldCount] = useState(0);
  useConsoleNote();
  useEffect(
    () =>
      journal.onChange(() => {
        if (journal.log.length === 0) setWorldCount((count) => count + 1);
      }),
    [journal],
  );
  return (
    <div key={worldCount} className={className} data-roomy="apart">
      {children}
    </div>
  );
}
