import type { ReactNode } from 'react';
import type { Happening, Moment, RacePicture } from '../../../engine/labs/race/picture';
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
    passed: (duration: Part) => rich`${duration} go by.`,
    expired: (names: Part) => rich` That is the end of ${names}.`,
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

/** The invariant, and one sentence on the turn that led to the moment on show. */
export function Narration({ picture, shown }: { picture: RacePicture; shown: number }): ReactNode {
  const language = useLanguage();
  const text = MESSAGES[language];
  const invariants = INVARIANT_TEXTS[language];
  const moment = picture.moments[shown];
  const { violation } = moment;
  const gap = language === 'zh' ? '' : ' ';
  return (
    <div className={styles.narration} aria-live="polite">
      <p className={styles.invariant} data-broken={violation !== null}>
        <strong>
          <Icon name={violation ? 'cross' : 'check'} />
          {violation ? text.broken : text.mustHold}
        </strong>
        <span>
          {violation
            ? invariants[violation.invariant].broken(violation.evidence)
            : picture.invariants.map((name) => invariants[name].rule).join(gap)}
        </span>
      </p>
      <p className={styles.sentence}>
        {shown === 0
          ? `${SCENARIO_TEXTS[language][picture.scenario][1]}${gap}${text.invitation}`
          : sentenceOf(picture, moment, picture.moments[shown - 1], language)}
      </p>
    </div>
  );
}
