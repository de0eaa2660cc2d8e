import type { KeyboardEvent, ReactNode } from 'react';
import type { NetworkMove, Preset, Writing } from '../../engine/world/network/move';
import type { NetworkPicture, NodePicture } from '../../engine/world/network/picture';
import { useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { Select } from '../widgets/Select';
import { CONTROLS } from './controls-text';
import { nodeName } from './names';
import styles from './Network.module.css';
import { passFocusBack } from './pass-focus';
import { useMakeMove } from './use-network';

const PRESETS: Preset['name'][] = ['replicas', 'sentinels', 'cluster'];
const USUAL_WRITE_GAP_MS = 200;

type Addition = keyof (typeof CONTROLS)['en']['additions'];

/** The application finds its master in whichever way the nodes offer. */
export function writingFor(
  { nodes, writer }: NetworkPicture,
  everyMs = writer?.everyMs ?? USUAL_WRITE_GAP_MS,
): Writing {
  const master = nodes.find(({ role, state }) => role === 'master' && state === 'up') ?? nodes[0];
  const routing = master.isClustered
    ? 'cluster'
    : nodes.some(({ role }) => role === 'sentinel')
      ? 'sentinel'
      : 'direct';
  return { kind: 'start-writer', everyMs, node: master.number, routing };
}

/** Only a plain node that is alone can become a preset's master. */
function isReplacedBy(name: Preset['name'], { nodes }: NetworkPicture): boolean {
  return nodes.length > 1 || (name === 'cluster' && nodes[0].keyCount > 0);
}

export function Invitation({ picture }: { picture: NetworkPicture }): ReactNode {
  const text = useMessages(CONTROLS);
  const make = useMakeMove();
  return (
    <div className={styles.invitation}>
      <p>{text.intro}</p>
      {PRESETS.map((name) => (
        <button key={name} onClick={() => void make({ kind: 'preset', name })}>
          <strong>{text.presets[name]}</strong> {text.presetHints[name]}{' '}
          {isReplacedBy(name, picture) && <small>{text.replaces}</small>}
        </button>
      ))}
    </div>
  );
}

/** An arrow key would otherwise choose the first entry of a closed menu at once, and never reach the second. */
function openOnArrow(event: KeyboardEvent<HTMLSelectElement>): void {
  if (!event.key.startsWith('Arrow') || !('showPicker' in event.currentTarget)) return;
  event.preventDefault();
  event.currentTarget.showPicker();
}

function AddMenu({
  picture: { nodes, mostNodes },
  chosen,
}: {
  picture: NetworkPicture;
  chosen?: NodePicture;
}): ReactNode {
  const text = useMessages(CONTROLS);
  const make = useMakeMove();
  const master =
    [chosen, ...nodes].find((node) => node?.role === 'master' && node.state === 'up') ?? nodes[0];
  const additions: Addition[] = master.isClustered
    ? ['replica', 'cluster']
    : ['replica', 'sentinel', 'plain'];
  const add = (role: Addition): NetworkMove =>
    role === 'plain' ? { kind: 'add' } : { kind: 'add', role, beside: master.number };
  return (
    <Select
      aria-label={text.addHint}
      value=""
      onKeyDown={openOnArrow}
      onChange={(event) => void make(add(event.target.value as Addition))}
    >
      <option value="" hidden>
        {text.add}
      </option>
      {nodes.length >= mostNodes ? (
        <option disabled>{text.full(mostNodes)}</option>
      ) : (
        additions.map((role) => (
          <option key={role} value={role}>
            {text.additions[role](nodeName(master.number))}
          </option>
        ))
      )}
    </Select>
  );
}

export function Toolbar({ picture, chosen }: { picture: NetworkPicture; chosen?: NodePicture }): ReactNode {
  const text = useMessages(CONTROLS);
  const session = useSession();
  const make = useMakeMove();
  const { nodes, writer } = picture;
  const isPartitioned = [...nodes, writer].some((party) => party?.side);
  const jump = (): void => {
    session.setClockRunning(false);
    void make({ kind: 'next-event' });
  };
  return (
    <div className={styles.toolbar}>
      <div role="group" aria-label={text.setUp} className={styles.presets}>
        <span>{text.setUp}</span>
        {PRESETS.map((name) => (
          <Button
            key={name}
            title={`${text.presetHints[name]} ${isReplacedBy(name, picture) ? text.replaces : ''}`}
            onClick={() => void make({ kind: 'preset', name })}
          >
            {text.presets[name]}
          </Button>
        ))}
      </div>
      <AddMenu picture={picture} chosen={chosen} />
      <Button
        title={text.writerHint}
        onClick={() => void make(writer?.isRunning ? { kind: 'stop-writer' } : writingFor(picture))}
      >
        {writer?.isRunning ? text.stopWriter : text.startWriter}
      </Button>
      {isPartitioned && (
        <Button
          onClick={(event) => {
            passFocusBack(event);
            void make({ kind: 'heal' });
          }}
        >
          {text.heal}
        </Button>
      )}
      <Button variant="primary" className={styles.next} title={text.nextEventHint} onClick={jump}>
        {text.nextEvent}
        <Icon name="skip" />
      </Button>
    </div>
  );
}
