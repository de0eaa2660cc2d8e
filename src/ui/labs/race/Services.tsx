import type { ReactNode } from 'react';
import type { Database, Row } from '../../../engine/labs/race/models/database';
import type { Moment, RacePicture } from '../../../engine/labs/race/picture';
import type { NodeContents } from '../../../engine/labs/race/redis/rig';
import { formatDuration, useLanguage, useMessages } from '../../i18n';
import { keyLabel } from '../../views/kit/labels';
import { MESSAGES } from './messages';
import styles from './Services.module.css';
import { TurnButton } from './TurnButton';

const LONGEST_LABEL = 40;

interface BoxProps {
  title: string;
  isModel?: boolean;
  buttons?: ReactNode;
  children: ReactNode;
}

function Box({ title, isModel, buttons, children }: BoxProps): ReactNode {
  const text = useMessages(MESSAGES);
  return (
    <div role="group" aria-label={title} className={styles.box}>
      <span className={styles.title}>
        {title} {isModel && <small>{text.model}</small>}
      </span>
      <div className={styles.contents}>{children}</div>
      {buttons && <span className={styles.buttons}>{buttons}</span>}
    </div>
  );
}

/** A new value is a new element, which flashes as it arrives. */
function Entry({ name, value, note }: { name: string; value: string; note?: string | false }): ReactNode {
  return (
    <span key={value} className={styles.entry}>
      <code>
        {name} = <b>{value}</b>
      </code>
      {note && <small>{note}</small>}
    </span>
  );
}

function Keys({ node: { isDown, keys, watches, unreplicated } }: { node: NodeContents }): ReactNode {
  const language = useLanguage();
  const text = MESSAGES[language];
  if (isDown) return <em data-alarm>{text.down}</em>;
  return (
    <>
      {keys.length === 0 && <em>{text.empty}</em>}
      {keys.map(({ key, text: value, ttlMs }) => (
        <Entry
          key={key}
          name={keyLabel(key, LONGEST_LABEL)}
          value={keyLabel(value, LONGEST_LABEL)}
          note={ttlMs === null ? key === 'lock' && text.noTtl : formatDuration(ttlMs, language)}
        />
      ))}
      {watches.map(({ client, key, isBroken }) => (
        <em key={client + key} data-alarm={isBroken || undefined}>
          {isBroken ? text.watchBroken(client) : text.watches(client, key)}
        </em>
      ))}
      {unreplicated.length > 0 && (
        <span className={styles.underway}>
          {text.underway}
          {unreplicated.map((write, index) => (
            <code key={index}>{keyLabel(write, LONGEST_LABEL)}</code>
          ))}
        </span>
      )}
    </>
  );
}

function Columns({ row, note }: { row: Row; note?: string | false }): ReactNode {
  return Object.entries(row).map(([name, value]) => (
    <Entry key={name} name={name} value={String(value)} note={note} />
  ));
}

function DatabaseBoxes({
  database: { row, lockedBy, replica, unapplied, binlog },
}: {
  database: Database;
}): ReactNode {
  const text = useMessages(MESSAGES);
  return (
    <>
      <Box title={text.database} isModel>
        <Columns row={row} note={lockedBy !== null && text.rowLocked(lockedBy)} />
      </Box>
      {replica && (
        <Box title={text.replica} isModel>
          <Columns row={replica} note={unapplied.length > 0 && text.behind(unapplied.length)} />
        </Box>
      )}
      {binlog && (
        <Box title={text.binlog} isModel>
          {binlog.length === 0 && <em>{text.empty}</em>}
          {binlog.map((change, index) => (
            <Columns key={index} row={change} note={text.unacknowledged} />
          ))}
        </Box>
      )}
    </>
  );
}

/** What the clients share, as it really is, whatever they believe. */
export function Services({ picture, moment }: { picture: RacePicture; moment: Moment }): ReactNode {
  const language = useLanguage();
  const text = MESSAGES[language];
  const { nodes, database, znodes, believers } = moment;
  const areMany = nodes.length > 1 && nodes[0].role === 'single';
  const nodeFaults = (['stop', 'restart'] as const).filter((fault) => picture.faults.includes(fault));
  const isSilent = (client: string): boolean =>
    (moment.isPartitioned && picture.cutOff?.client === client) ||
    ['paused', 'crashed'].includes(
      moment.threads[picture.threads.findIndex(({ name }) => name === client)].status,
    );

  return (
    <div className={styles.services} data-many={areMany}>
      {nodes.map((node, index) => (
        <Box
          key={index}
          title={areMany ? text.node(index + 1) : text.nodeRoles[node.role]}
          buttons={
            nodeFaults.length > 0 &&
            nodeFaults.map((kind) => (
              <TurnButton key={kind} turn={{ kind, node: index + 1 }}>
                {text[kind]}
              </TurnButton>
            ))
          }
        >
          <Keys node={node} />
        </Box>
      ))}
      {database && <DatabaseBoxes database={database} />}
      {znodes && (
        <Box title="ZooKeeper /lock" isModel>
          {znodes.length === 0 && <em>{text.empty}</em>}
          {znodes.map(({ name, owner, watchers, sessionMs }) => {
            const notes = [
              watchers.length > 0 && text.watchedBy(watchers.join(', ')),
              isSilent(owner) && text.sessionEnds(formatDuration(sessionMs, language)),
            ];
            return <Entry key={name} name={name} value={owner} note={notes.filter(Boolean).join(' · ')} />;
          })}
        </Box>
      )}
      {picture.hasLock && (
        <p className={styles.believers} data-alarm={believers.length > 1 || undefined}>
          {text.believers} <b>{believers.join(' + ') || text.nobody}</b>
        </p>
      )}
    </div>
  );
}
