import type { ReactNode } from 'react';
import type { Moment, RacePicture } from '../../../engine/labs/race/picture';
import { formatDuration, useLanguage } from '../../i18n';
import { Icon } from '../../widgets/Icon';
import { MESSAGES } from './messages';
import styles from './Program.module.css';
import { TurnButton } from './TurnButton';

const TARGET = /\b(each|db|replica|binlog|zk)> /;

/** Sets off whom the line talks to, where that is not Redis. */
function LineText({ line }: { line: string }): ReactNode {
  const [before, target, after] = line.split(TARGET);
  return (
    <code>
      {before}
      {target && <i>{target}&gt; </i>}
      {after}
    </code>
  );
}

interface ProgramProps {
  plan: RacePicture['threads'][number];
  index: number;
  /** From the start to the moment on show. */
  moments: Moment[];
}

/** One thread: its program with the next line marked, the replies that it got, and its variables. */
export function Program({ plan: { name, client, role, program }, index, moments }: ProgramProps): ReactNode {
  const language = useLanguage();
  const text = MESSAGES[language];
  const moment = moments.at(-1)!;
  const { status, line: nextLine, sleepMs, node, variables } = moment.threads[index];
  const isProcess = name === client;
  const steps = moments.flatMap(({ happening }) =>
    happening?.turn.kind === 'step' && happening.turn.thread === name ? [happening] : [],
  );
  const lineJustRun = steps.at(-1) === moment.happening ? moment.happening?.line : null;

  const noteOn = (line: number): string | null => {
    if (line === nextLine && sleepMs > 0 && status !== 'crashed')
      return text.left(formatDuration(sleepMs, language));
    if (line === nextLine && program[line].includes('each>')) return `→ ${text.node(node)}`;
    const exchange = steps.findLast((step) => step.line === line)?.exchange;
    return !exchange || exchange.node !== null ? null : exchange.failure === null ? exchange.reply : '✕';
  };

  return (
    <div role="group" className={styles.program} aria-label={text.program(name)} data-status={status}>
      <div className={styles.top}>
        <div className={styles.heading}>
          <b>{name}</b>
          {isProcess && moment.believers.includes(client) ? (
            <mark>{text.holdsLock}</mark>
          ) : (
            <span>{text.roles[role]}</span>
          )}
          <small>{text.statuses[status]}</small>
        </div>
        <div className={styles.buttons}>
          <TurnButton turn={{ kind: 'step', thread: name }} variant="primary">
            <Icon name="next" />
            {text.step}
          </TurnButton>
          {isProcess && (
            <>
              <TurnButton turn={{ kind: status === 'paused' ? 'resume' : 'pause', client }}>
                {status === 'paused' ? text.resume : text.pause}
              </TurnButton>
              <TurnButton turn={{ kind: 'crash', client }}>{text.crash}</TurnButton>
            </>
          )}
        </div>
      </div>
      <ol>
        {program.map((line, number) => (
          <li
            key={number}
            aria-current={number === nextLine ? 'step' : undefined}
            data-just-run={number === lineJustRun}
          >
            <LineText line={line} />
            {noteOn(number) !== null && <samp>{noteOn(number)}</samp>}
          </li>
        ))}
      </ol>
      {isProcess && (
        <p className={styles.variables}>
          {Object.entries(variables)
            .filter(([variable]) => program.some((line) => line.includes(variable)))
            .map(([variable, value]) => (
              <code key={variable}>
                {variable} = <b>{value ?? 'nil'}</b>
              </code>
            ))}
        </p>
      )}
    </div>
  );
}
