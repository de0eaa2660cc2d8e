import type { Move } from '../../format';
import { progressOf, show } from '../../high-availability/sentinels';
import { advance } from '../../kit';
import { addNode, attach, conf, heal, kill, NETWORK, nextEvent, partition, preset } from '../../network-kit';
import type { Generator } from './draft';

/** Short, so that a question is quick to pose, even if a vote splits and has to be held again. */
const TIMERS = ['sentinel down-after-milliseconds mymaster 1000', 'sentinel failover-timeout mymaster 2000'];
const REPLICAS = [2, 3, 4];

export const promotedReplica: Generator = (dice, rehearse) => {
  const priorities = dice.shuffled([100, dice.pick([100, 100, 200, 50]), dice.pick([0, 0, 10, 100, 200])]);
  const lacking = dice.shuffled([0, 1, 2]);
  const replicas = REPLICAS.map((node, index) => ({
    node,
    priority: priorities[index],
    lacks: lacking[index],
  }));
  const cutOff = (lacks: number): Move => partition([replicas.find((each) => each.lacks === lacks)!.node]);
  const lacksInEnglish = ['has every write', 'lacks 1 write', 'lacks 2 writes'];
  const lacksInChinese = ['数据完整', '少 1 条写入', '少 2 条写入'];
  const english = replicas.map(
    ({ node, priority, lacks }) => `\`10.0.0.${node}\` has priority ${priority} and ${lacksInEnglish[lacks]}`,
  );
  const chinese = replicas.map(
    ({ node, priority, lacks }) => `\`10.0.0.${node}\` 优先级 ${priority}，${lacksInChinese[lacks]}`,
  );
  const setup = [
    preset('sentinels', { replicas: REPLICAS.length, sentinelDirectives: conf(...TIMERS) }),
    ...replicas.flatMap(({ node, priority }) => [attach(1, node), `CONFIG SET replica-priority ${priority}`]),
    attach(1, 1),
    ...[2, 1].flatMap((lacks) => [cutOff(lacks), `SET order:${lacks} paid`, advance(1)]),
    kill(1),
    heal(),
  ];
  const failOver = nextEvent('+promoted-slave');
  const [{ node: leader }] = rehearse([...setup, failOver]).milestones('+promoted-slave');
  return {
    setup,
    script: [show(leader), failOver],
    answer: (seen) => String(seen.milestones('+promoted-slave')[0].details.node).split(':')[0],
    stage: NETWORK,
    question: {
      en: `The master has died. Of its replicas, ${english.join('; ')}. Which does Sentinel promote?`,
      zh: `主节点宕机了。三个从节点中，${chinese.join('；')}。哨兵会提升哪一个？`,
    },
    options: REPLICAS.map((node) => `10.0.0.${node}`),
    why: {
      en: 'Priority 0 is never promoted. Of the rest, the lowest priority number wins, even with less data. Only between equal priorities does the higher offset decide.',
      zh: '优先级为 0 的永不提升。其余的先比优先级，数值最小的胜出，哪怕数据更少；优先级相同才比复制偏移量。',
    },
  };
};

/** Sentinels in all, those still alive, and the quorum. */
const LINE_UPS = [
  [2, 1, 1],
  [2, 1, 2],
  [3, 1, 1],
  [3, 1, 2],
  [3, 2, 1],
  [3, 2, 2],
  [3, 2, 3],
  [4, 2, 2],
  [4, 2, 3],
  [4, 3, 2],
  [5, 2, 2],
  [5, 3, 2],
  [5, 3, 3],
  [5, 3, 4],
];

/** After the master and its replica. */
const FIRST_SENTINEL = 3;

export const failoverReach: Generator = (dice) => {
  const [count, alive, quorum] = dice.pick(LINE_UPS);
  const sentinel = addNode(`sentinel monitor mymaster 10.0.0.1 6379 ${quorum}`, ...TIMERS);
  const lastNode = FIRST_SENTINEL + count - 1;
  const events = { nothing: '', sdown: '+sdown', odown: '+odown', failover: '+switch-master' };
  return {
    setup: [
      preset('replicas', { replicas: 1 }),
      ...Array.from({ length: count }, () => sentinel),
      advance(2500),
      ...Array.from({ length: count - alive }, (_, index) => kill(lastNode - index)),
      show(FIRST_SENTINEL),
    ],
    script: [kill(1), advance(15_000)],
    answer: (seen) => events[progressOf(seen)],
    stage: NETWORK,
    question: {
      en: `Of ${count} Sentinels, ${alive} ${alive === 1 ? 'is' : 'are'} still alive, and the quorum is ${quorum}. Now the master dies. Which is the furthest event that is reached?`,
      zh: `${count} 个哨兵里还有 ${alive} 个存活，quorum 为 ${quorum}。此时主节点宕机，最远能走到哪个事件？`,
    },
    options: [events.sdown, events.odown, events.failover],
    why: {
      en: '`+odown` takes as many live Sentinels as the quorum. A failover also takes the votes of a majority of all Sentinels, the dead ones included in the count.',
      zh: '存活的哨兵达到 quorum，才有 `+odown`。要完成故障转移，还得拿到全体哨兵（挂掉的也算在总数里）过半数的选票。',
    },
  };
};
