import type { ReactNode } from 'react';
import type { NetworkMove } from '../../engine/world/network/move';
import type {
  NetworkPicture,
  NodePicture,
  PartName,
  WriterPicture,
} from '../../engine/world/network/picture';
import { formatDuration, useLanguage, useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { Button } from '../widgets/Button';
import { Select } from '../widgets/Select';
import { useBeliefText } from './Cards';
import { CONTROLS } from './controls-text';
import { MESSAGES } from './messages';
import { nodeName, withoutPorts } from './names';
import styles from './Network.module.css';
import { PARTS } from './parts';
import { passFocusBack } from './pass-focus';
import { writingFor } from './Toolbar';
import { useMakeMove } from './use-network';

const DELAYS_MS = [0, 10, 100, 500, 2000, 10_000];
const WRITE_GAPS_MS = [10, 50, 200, 1000];
/** The most particular first. */
const DETAIL_ORDER: PartName[] = ['sentinel', 'cluster', 'replication'];

/** One that does not apply stays in place, so that it keeps the focus and no other slides under the pointer. */
function Action(props: { words: string[]; applies?: boolean; onClick: () => unknown }): ReactNode {
  const {
    words: [label, hint],
    applies = true,
    onClick,
  } = props;
  return (
    <Button title={hint} aria-disabled={!applies} onClick={applies ? onClick : undefined}>
      {label}
    </Button>
  );
}

function Durations(props: {
  label: string;
  value: number;
  choices: number[];
  onChoose(ms: number): unknown;
}): ReactNode {
  const text = useMessages(CONTROLS);
  const language = useLanguage();
  return (
    <Select
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onChoose(Number(event.target.value))}
    >
      {[...new Set([...props.choices, props.value])].map((ms) => (
        <option key={ms} value={ms}>
          {ms === 0 ? text.noDelay : `${props.label} ${formatDuration(ms, language)}`}
        </option>
      ))}
    </Select>
  );
}

/** Puts a node, or else the application, on the far side of the newest partition, with those who are there. */
function JoinPartition({
  picture: { nodes, writer },
  node,
}: {
  picture: NetworkPicture;
  node?: NodePicture;
}): ReactNode {
  const text = useMessages(CONTROLS);
  const make = useMakeMove();
  const side = Math.max(...nodes.map((each) => each.side));
  if (side === 0 || (node ?? writer)?.side === side) return null;
  const there = nodes.filter((each) => each.side === side).map(({ number }) => number);
  const move: NetworkMove = {
    kind: 'partition',
    nodes: node ? [node.number, ...there] : there,
    withWriter: !node || writer?.side === side,
  };
  return (
    <Button
      onClick={(event) => {
        passFocusBack(event);
        void make(move);
      }}
    >
      {text.join} {nodeName(there.at(-1)!)}
      {there.length > 1 && '…'}
    </Button>
  );
}

export function NodeInspector({ node, picture }: { node: NodePicture; picture: NetworkPicture }): ReactNode {
  const text = useMessages(CONTROLS);
  const describe = useBeliefText();
  const session = useSession();
  const make = useMakeMove();
  const { number, state, side, upstream, beliefs = [] } = node;
  const isRunning = state === 'up' || state === 'paused';
  const action = (
    kind: 'kill' | 'cut-power' | 'shutdown' | 'pause' | 'resume' | 'restart',
    applies = true,
  ): ReactNode => (
    <Action words={text[kind]} applies={applies} onClick={() => make({ kind, node: number })} />
  );
  const attach = async (): Promise<void> => {
    const client = session.consoles.store.getState().active;
    const routing = session.consoles.stateOf(client)?.routing === 'sentinel' ? 'direct' : undefined;
    if (await make({ kind: 'attach', client, node: number, routing })) session.setDraft('', client);
  };
  const look = async (): Promise<void> => {
    if (await make({ kind: 'show', node: number })) session.showPanel('keys');
  };

  return (
    <div className={styles.inspector}>
      <div role="group" aria-label={text.actionsOn(nodeName(number))} className={styles.actions}>
        <strong>{nodeName(number)}</strong>
        {action(isRunning ? 'kill' : 'restart')}
        {action('cut-power', state !== 'off')}
        {action('shutdown', state === 'up')}
        {action(state === 'paused' ? 'resume' : 'pause', isRunning)}
        <Action
          words={side === 0 ? text.cutOff : text.rejoin}
          onClick={() => make({ kind: side === 0 ? 'partition' : 'heal', nodes: [number] })}
        />
        <JoinPartition picture={picture} node={node} />
        <Durations
          label={text.delay}
          value={node.delayMs}
          choices={DELAYS_MS}
          onChoose={(ms) => make({ kind: 'delay', node: number, ms })}
        />
        <Action words={text.attach} onClick={attach} />
        {node.role !== 'sentinel' && <Action words={text.look} onClick={look} />}
      </div>
      {upstream && !picture.nodes.some(({ address }) => address === upstream.address) && (
        <p className={styles.trouble}>{text.noSuchNode(upstream.address)}</p>
      )}
      {!isRunning && <p className={styles.hint}>{text.notRunning}</p>}
      {node.startupError !== null && (
        <p role="alert" className={styles.trouble}>
          {text.startupError} <code>{node.startupError}</code>
        </p>
      )}
      <ul className="visually-hidden">
        {beliefs.map((belief, index) => (
          <li key={index}>{describe(belief)}</li>
        ))}
      </ul>
      {DETAIL_ORDER.map((name) => {
        const Detail = PARTS[name]?.Detail;
        const detail = node.details[name];
        return (
          Detail &&
          detail !== undefined && (
            <Detail key={name} detail={detail} node={node} network={picture} nameOf={withoutPorts} />
          )
        );
      })}
    </div>
  );
}

export function WriterInspector({
  writer,
  picture,
}: {
  writer: WriterPicture;
  picture: NetworkPicture;
}): ReactNode {
  const text = useMessages(CONTROLS);
  const { application } = useMessages(MESSAGES);
  const make = useMakeMove();
  return (
    <div className={styles.inspector}>
      <div role="group" aria-label={text.actionsOn(application)} className={styles.actions}>
        <strong>{application}</strong>
        <Durations
          label={text.every}
          value={writer.everyMs}
          choices={WRITE_GAPS_MS}
          onChoose={(ms) => make(writingFor(picture, ms))}
        />
        <JoinPartition picture={picture} />
      </div>
      <p className={styles.hint}>
        {text.writerHint} {text.findsMaster[writer.routing]}{' '}
        {writer.node !== null && text.writesTo(nodeName(writer.node))}
      </p>
      {writer.latestError !== null && (
        <p className={styles.trouble}>
          <code>{writer.latestError}</code>
        </p>
      )}
    </div>
  );
}
