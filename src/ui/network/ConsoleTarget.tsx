import type { ReactNode } from 'react';
import type { Routing } from '../../engine/world/network/move';
import { defineMessages, useMessages } from '../i18n';
import { useSessionState } from '../state/hooks';
import styles from './ConsoleTarget.module.css';
import { MESSAGES } from './messages';
import { nodeName } from './names';
import { useMakeMove } from './use-network';

const messages = defineMessages({
  en: { node: 'Node of this console', routing: 'How this console finds its node' },
  zh: { node: '这个控制台连接的节点', routing: '这个控制台如何找节点' },
});

/** Moves a console to another node, or tells it to follow redirects or Sentinel. */
export default function ConsoleTarget({ client }: { client: number }): ReactNode {
  const text = useMessages(messages);
  const { routings } = useMessages(MESSAGES);
  const make = useMakeMove();
  const { network, clients } = useSessionState(({ status }) => status);
  const { node = 1, routing = 'direct' } = clients.find((state) => state.client === client) ?? {};
  const nodes = network?.nodes ?? [];
  const offered = new Set<Routing>(['direct', routing]);
  if (nodes.some(({ isClustered }) => isClustered)) offered.add('cluster');
  if (nodes.some(({ role }) => role === 'sentinel')) offered.add('sentinel');

  return (
    <>
      <select
        className={styles.select}
        aria-label={text.node}
        value={node}
        onChange={(event) =>
          void make({
            kind: 'attach',
            client,
            node: Number(event.target.value),
            routing: routing === 'sentinel' ? 'direct' : routing,
          })
        }
      >
        {nodes.map((_, index) => (
          <option key={index} value={index + 1}>
            {nodeName(index + 1)}
          </option>
        ))}
      </select>
      {offered.size > 1 && (
        <select
          className={styles.select}
          aria-label={text.routing}
          value={routing}
          onChange={(event) =>
            void make({ kind: 'attach', client, node, routing: event.target.value as Routing })
          }
        >
          {[...offered].map((name) => (
            <option key={name} value={name}>
              {routings[name]}
            </option>
          ))}
        </select>
      )}
    </>
  );
}
