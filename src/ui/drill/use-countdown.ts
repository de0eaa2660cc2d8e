import { useEffect, useState } from 'react';

export const MINUTES_PER_QUESTION = 1;

/** The whole seconds left. It reads the clock, because a hidden tab's timers are slowed. */
export function useCountdown(seconds: number, isRunning: boolean): number {
  const [spentMs, setSpentMs] = useState(0);
  const left = Math.max(0, seconds - Math.floor(spentMs / 1000));
  const isCounting = isRunning && left > 0;
  useEffect(() => {
    if (!isCounting) return;
    let last = Date.now();
    const timer = setInterval(() => {
      const passed = Date.now() - last;
      last += passed;
      setSpentMs((spent) => spent + passed);
    }, 1000);
    return () => clearInterval(timer);
  }, [isCounting]);
  return left;
}
