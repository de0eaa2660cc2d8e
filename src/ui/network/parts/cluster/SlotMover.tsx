import { type ReactNode, useState } from 'react';
import type { MovePicture } from '../../../../engine/cluster/picture';
import type { NetworkPicture } from '../../../../engine/world/network/picture';
import { useMessages } from '../../../i18n';
import { useSession } from '../../../state/hooks';
import { keyLabel } from '../../../views/kit/labels';
import { Button } from '../../../widgets/Button';
import { Select } from '../../../widgets/Select';
import { MESSAGES } from './messages';
import { type MovePlan, planMove } from './move-plan';
import styles from './Slots.module.css';

const KEYS_SHOWN = 3;
const KEY_COLUMNS = 16;
/** As much of a node's id as tells it from the others. */
const ID_COLUMNS = 7;

interface SlotMoverProps {
  network: NetworkPicture;
  slot: number | null;
  nameOf(address: string): string;
}

/** Offers the next command of a slot's move, and sends it through the console. */
export function SlotMover({ network, slot, nameOf }: SlotMoverProps): ReactNode {
  const text = useMessages(MESSAGES);
  const [wantedTarget, setWantedTarget] = useState('');
  const plan = planMove(network, slot, wantedTarget);
  if (plan === null) return null;
  const { source, target, leaving, arriving, choices, step } = plan;
  const isUnderWay = leaving !== null || arriving !== null;

  return (
    <div className={styles.mover} data-meaning="moving">
      <div className={styles.row}>
        <span>{text.move(plan.slot)}</span>
        <Select
          aria-label={text.target}
          value={target.node.address}
          disabled={isUnderWay}
          onChange={(event) => setWantedTarget(event.target.value)}
        >
          {choices.map(({ node }) => (
            <option key={node.number} value={node.address}>
              {nameOf(node.address)}
            </option>
          ))}
        </Select>
        <NextCommand plan={plan} nameOf={nameOf} />
      </div>
      {isUnderWay && (
        <>
          <ol className={styles.steps}>
            {text.steps.map((name, index) => (
              <li key={name} data-done={index < step} aria-current={index === step && 'step'}>
                {name}
              </li>
            ))}
          </ol>
          <div className={styles.row}>
            <Side name={nameOf(source.node.address)} move={leaving} />
            {leaving && arriving && <span aria-hidden>⇒</span>}
            <Side name={nameOf(target.node.address)} move={arriving} />
          </div>
        </>
      )}
    </div>
  );
}

function NextCommand({ plan, nameOf }: Pick<SlotMoverProps, 'nameOf'> & { plan: MovePlan }): ReactNode {
  const text = useMessages(MESSAGES);
  const session = useSession();
  const { argv, runsOn } = plan;
  const name = nameOf(runsOn.node.address);
  if (runsOn.node.state !== 'up') return <span className={styles.note}>{text.unreachable(name)}</span>;
  if (argv === null) return <span className={styles.note}>{text.longKeys}</span>;

  const run = (): Promise<void> => {
    const client = session.consoles.store.getState().active;
    return session.run([
      { kind: 'network', move: { kind: 'attach', client, node: runsOn.node.number } },
      { kind: 'command', argv, client },
    ]);
  };
  const words = argv.map((word, index) =>
    keyLabel(word, argv[0] === 'CLUSTER' && index === 4 ? ID_COLUMNS : KEY_COLUMNS),
  );
  return (
    <Button className={styles.next} onClick={() => void run()}>
      {text.runOn(name)} <code>{words.join(' ')}</code>
    </Button>
  );
}

function Side({ name, move }: { name: string; move: MovePicture | null }): ReactNode {
  const text = useMessages(MESSAGES);
  if (move === null) return null;
  const shown = move.keys.slice(0, KEYS_SHOWN);
  return (
    <p className={styles.side} data-meaning={move.direction === 'migrating' ? 'moving' : 'new'}>
      <strong>{name}</strong> {move.direction.toUpperCase()}
      {shown.map((key) => (
        <code key={key}>{keyLabel(key, KEY_COLUMNS)}</code>
      ))}
      {move.keyCount > shown.length && <span>{text.more(move.keyCount - shown.length)}</span>}
      {move.keyCount === 0 && <span className={styles.note}>{text.empty}</span>}
    </p>
  );
}
