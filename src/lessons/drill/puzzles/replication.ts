import type { Move } from '../../format';
import { latestResync, masterWith } from '../../high-availability/replicas';
import { advance } from '../../kit';
import { addNode, heal, kill, NETWORK, partition, restart, shutDown } from '../../network-kit';
import type { Dice } from '../dice';
import type { Bilingual } from '../wording';
import type { Generator } from './draft';

interface Mishap {
  script: Move[];
  /** What the question must add, as the script does not show it. */
  given?: Bilingual;
  why: Bilingual;
}

const ANSWERS = { partial: '+CONTINUE', full: '+FULLRESYNC', none: '-NOMASTERLINK' };

function outage(dice: Dice): Mishap {
  const backlogKb = dice.pick([100, 200, 400]);
  const count = backlogKb * dice.pick([0.25, 0.5, 2, 3]);
  return {
    script: [
      `CONFIG SET repl-backlog-size ${backlogKb}kb`,
      partition([2]),
      'CLIENT KILL TYPE replica',
      { kind: 'fill', prefix: 'order:', count, valueBytes: 1000 },
      heal(),
    ],
    given: { en: ' Each key written in the outage takes 1 kB.', zh: '断网期间写入的每个键占 1 kB。' },
    why: {
      en: `The replica missed about ${count} kB, and the backlog keeps the latest ${backlogKb} kB. It can resume only if the first byte that it lacks is still there.`,
      zh: `从节点错过了约 ${count} kB，积压缓冲区保留最近的 ${backlogKb} kB。它缺的第一个字节还在缓冲区里，才能续传。`,
    },
  };
}

function replicaRestart(dice: Dice): Mishap {
  const appendonly = `appendonly ${dice.pick(['yes', 'no'])}`;
  return {
    script: [shutDown(2), 'INCR visits', restart(2, 'replicaof 10.0.0.1 6379', appendonly)],
    why: {
      en: 'A clean shutdown saves an RDB file with the replication ID and offset, so a replica that loads it can resume. With `appendonly yes` that file is not read, and an AOF gives no position.',
      zh: '正常关闭时保存的 RDB 文件里有复制 ID 和偏移量，加载它的从节点可以续传。开了 `appendonly yes` 就不读这个文件，而 AOF 给不出复制位置。',
    },
  };
}

function masterRestart(dice: Dice): Mishap {
  return {
    script: [dice.pick([shutDown, kill])(1), advance(1000), restart(1)],
    why: {
      en: 'A master that shuts down cleanly saves its ID and offset in its RDB file, and honours them after the restart. One that is killed has no such file here, and comes back as a stranger.',
      zh: '正常关闭的主节点会把 ID 和偏移量存进 RDB 文件，重启后仍然认账。被强杀的主节点在这里没有这样的文件，回来后就成了另一段历史。',
    },
  };
}

function changeOfPlaces(dice: Dice): Mishap {
  return {
    script: [
      '2> REPLICAOF NO ONE',
      dice.pick(['INCR visits', 'GET visits', '2> INCR visits']),
      'REPLICAOF 10.0.0.2 6379',
    ],
    why: {
      en: 'A promoted replica honours the old ID up to the offset of its promotion. The old master can resume unless it has written something beyond that.',
      zh: '被提升的从节点只在提升时的偏移量之前承认旧 ID。旧主节点只要在那之后没有写入，就能续传。',
    },
  };
}

function brokenChain(): Mishap {
  return {
    script: [kill(1), advance(1000), addNode('replicaof 10.0.0.2 6379')],
    why: {
      en: 'A replica may have replicas of its own, but takes none while the link to its master is down.',
      zh: '从节点也可以带从节点，但它自己和主节点断开时不接受同步请求。',
    },
  };
}

export const resyncAnswer: Generator = (dice) => {
  const mishap = dice.pick([
    outage,
    outage,
    outage,
    replicaRestart,
    masterRestart,
    changeOfPlaces,
    brokenChain,
  ]);
  const { script, given, why } = mishap(dice);
  return {
    setup: masterWith(1),
    script: [`SET visits ${dice.between(10, 99)}`, advance(1000), ...script, advance(2000)],
    answer: (seen) => ANSWERS[latestResync(seen)],
    stage: NETWORK,
    question: {
      en: `10.0.0.2 (client 2) replicates 10.0.0.1 (client 1), with the default configuration.${given?.en ?? ''} After these steps a node sends \`PSYNC\`. What is the answer?`,
      zh: `10.0.0.2（客户端 2）是 10.0.0.1（客户端 1）的从节点，配置均为默认。${given?.zh ?? ''}经过这些步骤后，有一个节点发出 \`PSYNC\`。它得到什么答复？`,
    },
    options: Object.values(ANSWERS),
    why,
  };
};
