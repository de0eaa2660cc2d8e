import { type ReactNode, useState } from 'react';
import type { MessagePicture, NetworkPicture, Party } from '../../engine/world/network/picture';
import { useRoute } from '../app/route';
import { defineMessages, useLanguage, useMessages } from '../i18n';
import { useSessionState } from '../state/hooks';
import { displayBytes } from '../views/kit';
import { useMediaQuery } from '../widgets/media';
import { PipLegend } from './Cards';
import { EventList, latestOf, sentenceOf } from './EventList';
import { NodeInspector, WriterInspector } from './Inspector';
import { APPLICATION } from './layout';
import { LostWrites } from './LostWrites';
import { MessageFilters, MessageList, NO_FILTER, OpenedMessage, passes } from './MessageList';
import { MESSAGES } from './messages';
import { nodeName } from './names';
import styles from './Network.module.css';
import { NetworkMap } from './NetworkMap';
import { Invitation, Toolbar } from './Toolbar';
import { useNetwork } from './use-network';

const messages = defineMessages({
  en: {
    lists: { events: 'Events', messages: 'Messages', log: 'Log' },
    emptyLog: (node: string) => `${node} has logged nothing yet.`,
  },
  zh: {
    lists: { events: '事件', messages: '消息', log: '日志' },
    emptyLog: (node) => `${node} 还没有日志。`,
  },
});

type ListName = keyof (typeof messages)['en']['lists'];

/** The learner's choice, until the other views turn to a different node. */
function useChoice(): [Party, (party: Party) => void] {
  const shown = useSessionState(({ status }) => status.network?.shown ?? 1);
  const [choice, setChoice] = useState({ party: shown, shown });
  if (choice.shown !== shown) setChoice({ party: shown, shown });
  return [choice.party, (party) => setChoice({ party, shown })];
}

function Network({ picture }: { picture: NetworkPicture }): ReactNode {
  const text = useMessages(messages);
  const { slowed } = useMessages(MESSAGES);
  const language = useLanguage();
  const isLow = useMediaQuery('(height < 820px) and (width > 1100px)');
  const [wanted, choose] = useChoice();
  const [list, setList] = useState<ListName>('events');
  const [filter, setFilter] = useState(NO_FILTER);
  const [opened, setOpened] = useState<MessagePicture | null>(null);

  const { nodes, writer, events, ledger } = picture;
  const chosen = wanted <= nodes.length && (wanted !== APPLICATION || writer) ? wanted : 1;
  const node = nodes.find(({ number }) => number === chosen);
  const logged = node ?? nodes[0];
  const isShown = (message: MessagePicture): boolean => passes(message, filter, chosen);
  const latest = latestOf(events);
  const setUpAtMs = events.findLast(({ kind }) => kind === 'set-up')?.atMs;
  const [openedAfter, setOpenedAfter] = useState(setUpAtMs);
  if (openedAfter !== setUpAtMs) {
    setOpenedAfter(setUpAtMs);
    // It was a message between nodes that have been replaced.
    if (setUpAtMs !== undefined) setOpened(null);
  }
  const isUntouched = nodes.length === 1 && latest === undefined && writer === null;
  const legend = nodes.length > 1 && <PipLegend />;

  return (
    <div className={styles.panel} data-roomy="shared">
      <Toolbar picture={picture} chosen={node} />
      <div className={styles.main}>
        <NetworkMap
          picture={picture}
          chosen={chosen}
          onChoose={choose}
          isShown={isShown}
          onOpen={setOpened}
        />
        {!isLow && legend}
        {node ? (
          <NodeInspector node={node} picture={picture} />
        ) : (
          <WriterInspector writer={writer!} picture={picture} />
        )}
      </div>
      <div className={styles.side} data-untouched={isUntouched}>
        <p role="status" className="visually-hidden">
          {latest && sentenceOf(latest, language)}
        </p>
        {isUntouched ? (
          <Invitation picture={picture} />
        ) : (
          <>
            <LostWrites ledger={ledger} />
            <div className={styles.switch}>
              {Object.entries(text.lists).map(([name, label]) => (
                <button key={name} aria-pressed={name === list} onClick={() => setList(name as ListName)}>
                  {label} {name === 'log' && <small>{nodeName(logged.number)}</small>}
                </button>
              ))}
            </div>
            {list === 'messages' && <MessageFilters filter={filter} chosen={chosen} onChange={setFilter} />}
            <div key={list} className={styles.list} role="group" aria-label={text.lists[list]} tabIndex={0}>
              {list === 'events' && <EventList events={events} />}
              {list === 'messages' && (
                <MessageList
                  listed={picture.messages.filter(
                    (each) => isShown(each) && (filter.listsRoutine || !each.isRoutine),
                  )}
                  onOpen={setOpened}
                />
              )}
              {list === 'log' && (
                <pre>{logged.log.map(displayBytes).join('\n') || text.emptyLog(nodeName(logged.number))}</pre>
              )}
            </div>
            {list === 'messages' && !opened && <p className={styles.hint}>{slowed}</p>}
            {opened && (
              <OpenedMessage
                message={
                  picture.messages.find(
                    ({ index, sentAtMs }) => index === opened.index && sentAtMs === opened.sentAtMs,
                  ) ?? opened
                }
                onClose={() => setOpened(null)}
              />
            )}
          </>
        )}
        {isLow && legend}
      </div>
    </div>
  );
}

export default function NetworkPanel(): ReactNode {
  const { picture } = useNetwork();
  // Another lesson or step starts afresh, and is not left scrolled past its map.
  const page = JSON.stringify(useRoute());
  return (
    <div key={page} className={styles.frame}>
      {picture && <Network picture={picture} />}
    </div>
  );
}
