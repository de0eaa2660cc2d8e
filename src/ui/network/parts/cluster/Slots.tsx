import { type ReactNode, useEffect, useState } from 'react';
import { type Bytes, bytesFromText } from '../../../../engine/base/bytes';
import { keySlot } from '../../../../engine/base/key-slot';
import { acceptsArgumentCount, commandCalledBy } from '../../../../engine/catalog/commands';
import { routedPositionsOf } from '../../../../engine/catalog/keys';
import type { ClusterPicture } from '../../../../engine/cluster/picture';
import { scanWords, spellArgument } from '../../../../engine/protocol/split-arguments';
import { useMessages } from '../../../i18n';
import { useSession } from '../../../state/hooks';
import type { DetailProps } from '../../part';
import { KeyRoutes } from './KeyRoutes';
import { MESSAGES } from './messages';
import { SlotMap } from './SlotMap';
import { SlotMover } from './SlotMover';
import styles from './Slots.module.css';

const MOST_KEYS = 8;
const LONGEST_KEY = 200;

function keysIn(argv: readonly Bytes[]): Bytes[] {
  const command = commandCalledBy(argv);
  if (command === undefined || !acceptsArgumentCount(command, argv.length)) return [];
  if (command.name === 'cluster|keyslot') return [argv[2]];
  return routedPositionsOf(command, argv).map((position) => argv[position]);
}

/** What the learner has typed into the box, until a command with keys replaces it. */
function useKeyLine(): [string, (line: string) => void] {
  const session = useSession();
  const [line, setLine] = useState('user:42');
  useEffect(
    () =>
      session.onOutcome(({ steps }) => {
        const keys = steps.flatMap(({ cause }) => (cause.kind === 'command' ? keysIn(cause.argv) : []));
        const shown = [...new Set(keys)].filter((key) => key.length <= LONGEST_KEY).slice(0, MOST_KEYS);
        if (shown.length > 0) setLine(shown.map(spellArgument).join(' '));
      }),
    [session],
  );
  return [line, setLine];
}

/** One node's slot map, the way from a key to its node, and the steps that move a slot. */
export function Slots({ detail, node, network, nameOf }: DetailProps<ClusterPicture>): ReactNode {
  const text = useMessages(MESSAGES);
  const [line, setLine] = useKeyLine();
  const keys = scanWords(bytesFromText(line)).map(({ value }) => value);
  const slots = keys.slice(0, MOST_KEYS).map(keySlot);
  const title = text.map(nameOf(node.address));
  return (
    <div className={styles.slots}>
      <p className={styles.heading}>
        <strong>{title}</strong>
        <code data-meaning={detail.isUp ? 'new' : 'evicted'}>
          cluster_state:{detail.isUp ? 'ok' : 'fail'}
        </code>
        <span>{text.currentEpoch(detail.currentEpoch)}</span>
        {detail.election !== null && <span>{text.standing(detail.election.votes, detail.quorum)}</span>}
      </p>
      <SlotMap view={detail} title={title} marked={slots} nameOf={nameOf} />
      <div className={styles.lookup}>
        <strong aria-hidden>{text.key}</strong>
        <input
          aria-label={text.keys}
          title={text.keys}
          value={line}
          spellCheck={false}
          autoCapitalize="off"
          onChange={(event) => setLine(event.target.value)}
        />
        <KeyRoutes view={detail} keys={keys} nameOf={nameOf} />
      </div>
      <SlotMover network={network} slot={slots.at(0) ?? null} nameOf={nameOf} />
    </div>
  );
}
