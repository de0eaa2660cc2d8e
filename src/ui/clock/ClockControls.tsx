import type { ReactNode } from 'react';
import { defineMessages, formatClock, formatDuration, useLanguage, useMessages } from '../i18n';
import { useSession, useSessionState } from '../state/hooks';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { Select } from '../widgets/Select';
import styles from './ClockControls.module.css';

const messages = defineMessages({
  en: {
    group: 'Server clock',
    clock: 'Clock',
    pause: 'Pause the clock',
    run: 'Run the clock',
    step: 'Step',
    stepHint: 'Pause, and let one cron tick run',
    jump: 'Jump',
    jumpHint: 'Jump ahead',
    toExpiry: 'to the next expiry',
  },
  zh: {
    group: '服务器时钟',
    clock: '时钟',
    pause: '暂停时钟',
    run: '启动时钟',
    step: '单步',
    stepHint: '暂停时钟，并执行一次 cron',
    jump: '快进',
    jumpHint: '快进',
    toExpiry: '到下一个键过期',
  },
});

const JUMPS_MS = [1000, 10_000, 60_000, 600_000, 3_600_000];
const NEXT_EXPIRY = 'expiry';

function Time(): ReactNode {
  const time = useSessionState((state) => formatClock(state.status.elapsedMs));
  return (
    <span role="timer" className={styles.time}>
      {time}
    </span>
  );
}

export function ClockControls(): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  const session = useSession();
  const running = useSessionState((state) => state.clockRunning);
  const expiryAhead = useSessionState((state) => state.status.msToNextExpiry !== null);

  const step = (): void => {
    session.setClockRunning(false);
    void session.run([{ kind: 'tick' }]);
  };
  const jump = (choice: string): void => {
    const ms = choice === NEXT_EXPIRY ? session.store.getState().status.msToNextExpiry : Number(choice);
    if (ms !== null) void session.run([{ kind: 'advance', ms }]);
  };

  return (
    <div role="group" aria-label={text.group} className={styles.clock} data-running={running}>
      <span className={styles.reading}>
        <span className={styles.name}>{text.clock}</span>
        <Time />
      </span>
      <Button
        className={styles.toggle}
        aria-label={running ? text.pause : text.run}
        title={running ? text.pause : text.run}
        onClick={() => session.setClockRunning(!running)}
      >
        <Icon name={running ? 'pause' : 'play'} />
      </Button>
      <Button title={text.stepHint} onClick={step}>
        {text.step}
      </Button>
      <Select aria-label={text.jumpHint} value="" onChange={(event) => jump(event.target.value)}>
        <option value="" hidden>
          {text.jump}
        </option>
        {JUMPS_MS.map((ms) => (
          <option key={ms} value={ms}>
            +{formatDuration(ms, language)}
          </option>
        ))}
        <option value={NEXT_EXPIRY} disabled={!expiryAhead}>
          {text.toExpiry}
        </option>
      </Select>
    </div>
  );
}
