import type { ReactNode } from 'react';
import type { ReplicationPicture } from '../../../../engine/replication/picture';
import { formatByteSize, formatNumber, useMessages } from '../../../i18n';
import { Legend } from '../../../views/kit/Legend';
import type { DetailProps } from '../../part';
import styles from './Backlog.module.css';
import { MESSAGES } from './messages';
import { backlogStartOf, leftEdge, type Position, positionsUnder, shortId, sourceFor } from './positions';

type Text = (typeof MESSAGES)['en'];
type Stretch = keyof Text['legend'];

const LEGEND_ORDER: Stretch[] = ['rest', 'moving', 'evicted', 'expired'];

/** Stretches of the stream from left to right, each as wide as its bytes. The text beside it says the same. */
function Bar({ stretches }: { stretches: [Stretch, number][] }): ReactNode {
  const total = stretches.reduce((sum, [, bytes]) => sum + bytes, 0);
  return (
    <div className={styles.bar} aria-hidden="true">
      {stretches.map(([meaning, bytes]) => (
        <span
          key={meaning}
          data-meaning={meaning}
          data-empty={bytes === 0}
          style={{ flexGrow: bytes && (100 * bytes) / total }}
        />
      ))}
    </div>
  );
}

function describe({ detail, shared, gone, held, extra }: Position, text: Text): string {
  if (shared === null) return text.foreign(shortId(detail.id));
  const facts = [
    gone + held > 0 && text.behind(formatByteSize(gone + held)),
    gone > 0 && text.gone(formatByteSize(gone)),
    extra > 0 && text.extra(formatByteSize(extra)),
  ];
  return facts.filter(Boolean).join(' · ') || text.level;
}

/** A master's command stream, the part of it that the backlog holds, and how far each replica has got. */
export function Backlog({ detail, node, network, nameOf }: DetailProps<ReplicationPicture>): ReactNode {
  const text = useMessages(MESSAGES);
  const source = sourceFor({ node, detail }, network);
  const { id, offset, ancestor, backlog, replicas } = source.detail;
  const positions = positionsUnder(source, network);
  const left = leftEdge(source, positions);
  const start = backlogStartOf(source.detail);

  return (
    <div className={styles.stream}>
      <p className={styles.title}>
        <strong>{text.title(nameOf(source.node.address))}</strong> ID <code>{shortId(id)}</code>
        {ancestor && <span>{text.branched(shortId(ancestor.id), formatNumber(ancestor.offset))}</span>}
      </p>
      <div className={styles.row}>
        <span>{text.backlog}</span>
        <Bar
          stretches={[
            ['expired', start - left],
            ['rest', offset - start],
          ]}
        />
        <span className={styles.offset}>
          {formatNumber(start)} – {formatNumber(offset)}
        </span>
        <span className={styles.note}>
          {backlog
            ? text.holds(formatByteSize(offset - start), formatByteSize(backlog.size))
            : text.noBacklog}
        </span>
      </div>
      {positions.map((position) => {
        const { address } = position.node;
        const record = replicas.find((replica) => replica.address === address && replica.phase === 'online');
        const { link } = position.detail;
        return (
          <div key={address} className={styles.row} data-chosen={address === node.address}>
            <span>{nameOf(address)}</span>
            <Bar
              stretches={[
                ['rest', (position.shared ?? left) - left],
                ['evicted', position.gone],
                ['moving', position.held],
              ]}
            />
            <span className={styles.offset}>{formatNumber(position.detail.offset)}</span>
            <span className={styles.note}>
              {describe(position, text)} ·{' '}
              {record && link === 'connected'
                ? text.acked(formatNumber(record.ackedOffset), record.lag)
                : text.links[link ?? 'connect']}
            </span>
          </div>
        );
      })}
      {positions.length === 0 ? (
        <p>
          {replicas.length === 0
            ? text.noReplicas
            : text.goneReplicas(replicas.map(({ address }) => nameOf(address)))}
        </p>
      ) : (
        <Legend items={LEGEND_ORDER.map((meaning) => ({ meaning, label: text.legend[meaning] }))} />
      )}
    </div>
  );
}
