import { type ReactNode, useId } from 'react';
import type { MessagePicture, NetworkPicture, Party } from '../../engine/world/network/picture';
import { useMessages } from '../i18n';
import { useSessionState } from '../state/hooks';
import { useSize } from '../widgets/use-size';
import { ApplicationCard, type CardProps, NodeCard } from './Cards';
import { APPLICATION, layOut, type MapLayout, wireBetween } from './layout';
import styles from './Map.module.css';
import { MESSAGES } from './messages';
import { Tokens } from './Tokens';

interface MapProps {
  picture: NetworkPicture;
  chosen: Party;
  onChoose(party: Party): void;
  isShown(message: MessagePicture): boolean;
  onOpen(message: MessagePicture): void;
}

interface Wire {
  from: Party;
  to: Party;
  /** Writes flow along a `stream`, unless it is `broken`. The rest only carry questions and gossip. */
  kind: 'stream' | 'broken' | 'chosen' | 'other';
}

/** With more wires than this, only the chosen node's gossip is drawn. */
const MOST_WIRES = 30;

function wiresIn({ nodes, links, writer }: NetworkPicture, chosen: Party): Wire[] {
  const wires = new Map<string, Wire>();
  const add = (wire: Wire): unknown => wires.set([wire.from, wire.to].sort().join(), wire);
  for (const { from, to } of links)
    add({ from, to, kind: from === chosen || to === chosen ? 'chosen' : 'other' });
  for (const { number, upstream, side } of nodes) {
    const master = nodes.find(({ address }) => address === upstream?.address);
    if (master)
      add({
        from: master.number,
        to: number,
        kind:
          upstream!.isUp && master.side === side && ['up', 'paused'].includes(master.state)
            ? 'stream'
            : 'broken',
      });
  }
  if (writer?.isRunning && writer.node !== null) {
    add({ from: APPLICATION, to: writer.node, kind: writer.latestError === null ? 'stream' : 'broken' });
  }
  return [...wires.values()].filter(({ kind }) => kind !== 'other' || wires.size <= MOST_WIRES);
}

function Wires({ layout, wires }: { layout: MapLayout; wires: Wire[] }): ReactNode {
  const arrow = useId();
  return (
    <svg width={layout.width} height={layout.height} aria-hidden>
      <marker id={arrow} viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
        <path d="M0 0 8 4 0 8z" fill="context-stroke" />
      </marker>
      {wires.map(({ from, to, kind }) => (
        <path
          key={[from, to].join()}
          className={styles.wire}
          data-kind={kind}
          d={wireBetween(layout, from, to) ?? ''}
          markerEnd={kind === 'stream' || kind === 'broken' ? `url(#${arrow})` : undefined}
        />
      ))}
    </svg>
  );
}

export function NetworkMap({ picture, chosen, onChoose, isShown, onOpen }: MapProps): ReactNode {
  const text = useMessages(MESSAGES);
  const [room, ref] = useSize();
  const clients = useSessionState(({ status }) => status.clients);
  const layout = room && layOut(picture, room);
  const card = (party: Party): CardProps => ({
    seat: layout!.seats.get(party)!,
    isChosen: party === chosen,
    onChoose: () => onChoose(party),
  });

  return (
    <div ref={ref} className={styles.room} style={{ height: layout?.isUpright ? layout.height : undefined }}>
      {layout && (
        <div
          role="group"
          aria-label={text.map}
          className={styles.map}
          style={{ width: layout.width, height: layout.height }}
          data-compact={layout.isCompact}
          data-low={layout.isLow}
          data-upright={layout.isUpright}
          data-exported
        >
          <Wires layout={layout} wires={wiresIn(picture, chosen)} />
          {layout.walls.map((at, index) => (
            <div key={index} className={styles.wall} style={layout.isUpright ? { top: at } : { left: at }}>
              <span>{text.partition}</span>
            </div>
          ))}
          <Tokens picture={picture} layout={layout} chosen={chosen} isShown={isShown} onOpen={onOpen} />
          {picture.writer && <ApplicationCard writer={picture.writer} {...card(APPLICATION)} />}
          {picture.nodes.map((node) => (
            <NodeCard
              key={node.number}
              node={node}
              consoles={clients
                .filter((client) => (client.node ?? 1) === node.number)
                .map(({ client }) => client)}
              {...card(node.number)}
            />
          ))}
        </div>
      )}
    </div>
  );
}
