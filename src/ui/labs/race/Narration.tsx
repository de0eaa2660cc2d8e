import type { ReactNode } from 'react';
import type { Happening, Moment, RacePicture } from '../../../engine/labs/race/picture';
import type { Turn } from '../../../engine/labs/race/turn';
import { defineMessages, formatDuration, type Language, useLanguage } from '../../i18n';
import { bold, code, list, rich } from '../../views/kit/rich';
import { Icon } from '../../widgets/Icon';
import { INVARIANT_TEXTS } from './invariant-texts';
import { MESSAGES } from './messages';
import styles from './Race.module.css';
import { SCENARIO_TEXTS } from './scenario-texts';

type Part = ReactNode;

const TEXTS = defineMessages({
  en: {
    targets: {
      redis: 'Redis',
      each: 'Redis',
      db: 'the database',
      replica: 'the replica',
      binlog: 'the binlog',
      zk: 'ZooKeeper',
    },
    answered: (who: Part, request: Part, target: Part, reply: Part) =>
      rich`${who} sends ${request} to ${target}, and gets ${reply}.`,
    unreachable: (who: Part, request: Part, target: Part) =>
      rich`${who} sends ${request} to ${target}, and gets no answer.`,
    sessionExpired: (who: Part) => rich`${who} learns only now that its session has expired, and gives up.`,
    finished: (who: Part, line: Part) => rich`${who} gets past ${line}.`,
    nowHolds: (who: Part) => rich` ${who} now believes that it holds the lock.`,
    passed: (duration: Part) => rich`The clock moves on by ${duration}.`,
    expired: (names: Part) => rich` Time is up for ${names}.`,
    unaware: (who: Part) => rich` Nobody tells ${who}.`,
    pause: (who: Part) =>
      rich`${who} freezes with all its threads, as in a long garbage collection or a stalled network call.`,
    resume: (who: Part) => rich`${who} carries on where it stopped, unaware that any time has passed.`,
    crash: (who: Part) => rich`${who} dies here, and never runs the rest of its program.`,
    revived: (who: Part) => rich`${who} dies, and is started again from its first line.`,
    stop: (node: Part) => rich`${node} goes down.`,
    restart: (node: Part) => rich`${node} restarts without its data.`,
    replicate: "The primary's writes reach the replica.",
    failover: 'The primary dies, and the replica is promoted with whatever it has received.',
    splitBrain: (who: Part) =>
      rich`The network splits. ${who} stays with the old primary, while the others promote the replica.`,
    partition: (who: Part, target: Part) => rich`The network splits, and ${who} cannot reach ${target}.`,
    heal: 'The network is whole again.',
    wakes: (who: Part) => rich` That wakes ${who}.`,
    busy: (who: string) => `${who} is busy until you let time pass.`,
    onlyTime: 'Nobody can step until you let time pass.',
    held: 'The rule held. Step back or start over to try another order.',
  },
  zh: {
    targets: {
      redis: 'Redis',
      each: 'Redis',
      db: '数据库',
      replica: '从库',
      binlog: 'binlog',
      zk: 'ZooKeeper',
    },
    answered: (who, request, target, reply) => rich`${who} → ${target}：${request}，得到 ${reply}。`,
    unreachable: (who, request, target) => rich`${who} → ${target}：${request}，没有回应。`,
    sessionExpired: (who) => rich`${who} 这才知道自己的会话已经过期，只好放弃。`,
    finished: (who, line) => rich`${who} 执行完了 ${line}。`,
    nowHolds: (who) => rich`现在 ${who} 认为自己持有锁。`,
    passed: (duration) => rich`过去了 ${duration}。`,
    expired: (names) => rich`${names} 到期消失。`,
    unaware: (who) => rich`没有人会通知 ${who}。`,
    pause: (who) => rich`${who} 的所有线程都停住了，好比一次漫长的 GC，或者卡住的网络调用。`,
    resume: (who) => rich`${who} 从停下的地方继续，并不知道时间已经过去。`,
    crash: (who) => rich`${who} 在这里崩溃，后面的代码再也不会执行。`,
    revived: (who) => rich`${who} 崩溃后被重新拉起，从第一行开始。`,
    stop: (node) => rich`${node} 宕机了。`,
    restart: (node) => rich`${node} 重启，数据全部丢失。`,
    replicate: '主节点的写入到达了从节点。',
    failover: '主节点宕机，从节点带着已经收到的数据升为主节点。',
    splitBrain: (who) => rich`网络分区：${who} 还连着旧的主节点，另一侧则把从节点升为主节点。`,
    partition: (who, target) => rich`网络分区：${who} 连不上 ${target}。`,
    heal: '网络恢复了。',
    wakes: (who) => rich`${who} 被唤醒了。`,
    busy: (who) => `${who} 正忙，要“让时间流逝”才能继续。`,
    onlyTime: '现在谁都走不了，请“让时间流逝”。',
    held: '这个顺序没有出问题。可以后退或者从头再来，换一种试试。',
  },
});

function stepSentence(
  picture: RacePicture,
  thread: string,
  { exchange, line }: Happening,
  language: Language,
): ReactNode {
  const text = TEXTS[language];
  const who = bold(thread);
  if (exchange === null) {
    return text.finished(who, code(picture.threads.find(({ name }) => name === thread)!.program[line!]));
  }
  if (exchange.failure === 'session-expired') return text.sessionExpired(who);
  const target =
    exchange.node === null ? text.targets[exchange.target] : MESSAGES[language].node(exchange.node);
  if (exchange.failure !== null) return text.unreachable(who, code(exchange.text), target);
  return text.answered(who, code(exchange.text), target, bold(code(exchange.reply)));
}

function sentenceOf(picture: RacePicture, moment: Moment, before: Moment, language: Language): ReactNode {
  const text = TEXTS[language];
  const happening = moment.happening!;
  const { turn, passedMs, expired } = happening;
  switch (turn.kind) {
    case 'step': {
      const isNewHolder = moment.believers.includes(turn.thread) && !before.believers.includes(turn.thread);
      return rich`${stepSentence(picture, turn.thread, happening, language)}${isNewHolder && text.nowHolds(bold(turn.thread))}`;
    }
    case 'pass': {
      const [holder] = moment.believers;
      const isLost =
        moment.nodes.every(({ keys }) => keys.every(({ key }) => key !== 'lock')) && expired.includes('lock');
      const ending = expired.length > 0 && text.expired(list(expired.map(code), language));
      return rich`${text.passed(bold(formatDuration(passedMs, language)))}${ending}${isLost && holder && text.unaware(bold(holder))}`;
    }
    case 'crash': {
      const { status } = moment.threads[picture.threads.findIndex(({ name }) => name === turn.client)];
      return (status === 'crashed' ? text.crash : text.revived)(bold(turn.client));
    }
    case 'pause':
    case 'resume':
      return text[turn.kind](bold(turn.client));
    case 'stop':
    case 'restart':
      return text[turn.kind](bold(moment.nodes.length > 1 ? MESSAGES[language].node(turn.node) : 'Redis'));
    case 'partition': {
      const { client, from } = picture.cutOff!;
      return picture.faults.includes('failover')
        ? text.splitBrain(bold(client))
        : text.partition(bold(client), text.targets[from]);
    }
    default:
      return text[turn.kind];
  }
}

/** Whom a turn has ended the wait of. */
function wakings({ threads }: RacePicture, moment: Moment, before: Moment, language: Language): ReactNode {
  const woken = threads.filter(
    (_, index) => before.threads[index].status === 'waiting' && moment.threads[index].status === 'ready',
  );
  const names = woken.map(({ name }) => bold(name));
  return woken.length > 0 && TEXTS[language].wakes(list(names, language));
}

/** What the learner can do next, where the Step button that they would press is off. */
function advice({ threads }: RacePicture, moment: Moment, language: Language): string | null {
  const text = TEXTS[language];
  if (moment.violation !== null) return null;
  const can = (kind: Turn['kind']): boolean => moment.turns.some((turn) => turn.kind === kind);
  const { turn } = moment.happening!;
  const stepped = turn.kind === 'step' ? threads.findIndex(({ name }) => name === turn.thread) : -1;
  if (moment.threads[stepped]?.status === 'sleeping' && can('pass')) return text.busy(threads[stepped].name);
  if (can('step')) return null;
  if (can('pass')) return text.onlyTime;
  return can('resume') || can('heal') ? null : text.held;
}

interface ShownProps {
  picture: RacePicture;
  shown: number;
}

const GAPS: Record<Language, string> = { en: ' ', zh: '' };

export function Invariant({ picture, shown }: ShownProps): ReactNode {
  const language = useLanguage();
  const text = MESSAGES[language];
  const invariants = INVARIANT_TEXTS[language];
  const { violation } = picture.moments[shown];
  return (
    <p className={styles.invariant} data-broken={violation !== null} aria-live="polite">
      <strong>
        <Icon name={violation ? 'cross' : 'check'} />
        {violation ? text.broken : text.mustHold}
      </strong>
      <span>
        {violation
          ? invariants[violation.invariant].broken(violation.evidence)
          : picture.invariants.map((name) => invariants[name].rule).join(GAPS[language])}
      </span>
    </p>
  );
}

/** The situation at the start, and then one sentence on the turn that led to the moment on show. */
export function Narration({ picture, shown }: ShownProps): ReactNode {
  const language = useLanguage();
  const { moments, scenario } = picture;
  const [before, moment] = [moments[shown - 1], moments[shown]];
  const isLast = shown === moments.length - 1;
  return (
    <p className={styles.sentence} aria-live="polite">
      {shown === 0 ? SCENARIO_TEXTS[language][scenario][1] : sentenceOf(picture, moment, before, language)}
      {shown > 0 && wakings(picture, moment, before, language)}
      {GAPS[language]}
      <small>
        {shown === 0 ? MESSAGES[language].invitation : isLast && advice(picture, moment, language)}
      </small>
    </p>
  );
}
