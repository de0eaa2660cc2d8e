import { type ReactNode, useEffect } from 'react';
import type { NetworkStatus } from '../../engine/world/network/picture';
import { defineMessages, translated, useMessages } from '../i18n';
import { useSession, useSessionState } from '../state/hooks';
import { Select } from '../widgets/Select';
import { MESSAGES } from './messages';
import { nodeName } from './names';
import { useMakeMove } from './use-network';

const messages = defineMessages({
  en: {
    label: 'Node that the views show',
    following: (node: string) => `${node} (the console’s)`,
    follow: 'The console’s node',
    rested:
      'The clock has paused itself: undo and reopening must replay every second that the nodes have run.',
  },
  zh: {
    label: '视图显示的节点',
    following: (node) => `${node}（跟随控制台）`,
    follow: '跟随控制台',
    rested: '时钟已自动暂停：节点每多运行一秒，撤销和重新打开时就要多重放一秒。',
  },
});

const LONGEST_UNATTENDED_MS = 180_000;

/** Several nodes are never idle, so a forgotten tab would build a history too long to replay. */
function usePauseWhenUnattended(): void {
  const session = useSession();
  const isRunning = useSessionState((state) => state.clockRunning);
  const learnerMoves = useSessionState((state) => state.learnerMoves);
  useEffect(() => {
    if (!isRunning) return;
    const timer = setTimeout(() => {
      session.setClockRunning(false);
      session.transcript.add({
        kind: 'note',
        note: { content: translated((language) => messages[language].rested) },
      });
    }, LONGEST_UNATTENDED_MS);
    return () => clearTimeout(timer);
  }, [session, isRunning, learnerMoves]);
}

/** Chooses whose insides the views and the list of keys show. It is there whenever a world has several nodes. */
export default function NodePicker(): ReactNode {
  const text = useMessages(messages);
  const { roles, states } = useMessages(MESSAGES);
  const make = useMakeMove();
  const network = useSessionState(({ status }) => status.network);
  const isNeeded = useSessionState(
    ({ panel }) => panel === null || ['keys', 'disk', 'workload'].includes(panel),
  );
  usePauseWhenUnattended();
  if (!network || !isNeeded) return null;

  const { nodes, shown, isPinned } = network;
  const describe = ({ role, state }: NetworkStatus['nodes'][number], index: number): string =>
    `${nodeName(index + 1)} ${state === 'up' ? roles[role] : states[state]}`;
  return (
    <Select
      aria-label={text.label}
      value={isPinned ? shown : 0}
      onChange={(event) => void make({ kind: 'show', node: Number(event.target.value) || null })}
    >
      <option value={0}>
        {isPinned ? text.follow : text.following(describe(nodes[shown - 1], shown - 1))}
      </option>
      {nodes.map((node, index) => (
        <option key={index} value={index + 1}>
          {describe(node, index)}
        </option>
      ))}
    </Select>
  );
}
