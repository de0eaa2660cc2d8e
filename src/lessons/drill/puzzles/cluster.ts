import { keySlot } from '../../../engine/base/key-slot';
import { idOf, latestCode } from '../../high-availability/cluster-kit';
import { attach, NETWORK, preset } from '../../network-kit';
import { type Generator, someNames } from './draft';

/** Orders whose slots are the first master's. */
const ORDERS = Array.from({ length: 60 }, (_, index) => String(index + 1)).filter(
  (id) => keySlot(id) <= 5460,
);

export const clusterReply: Generator = (dice, rehearse) => {
  const [order, otherOrder] = dice.shuffled(ORDERS);
  const [gone, here, absent] = someNames(dice, 3).map((name) => `{${order}}:${name}`);
  const slot = keySlot(order);
  const cluster = rehearse([preset('cluster')]);
  const [node, ...requests] = dice.pick<[number, ...string[]]>([
    [1, `GET ${gone}`],
    [1, `GET ${here}`],
    [1, `SET ${absent} 3`],
    [1, `MGET ${gone} ${here}`],
    [1, `MGET ${gone} ${absent}`],
    [1, `MGET ${here} {${otherOrder}}:total`],
    [2, `GET ${gone}`],
    [2, 'ASKING', `GET ${gone}`],
    [2, 'ASKING', 'PING', `GET ${gone}`],
    [2, 'ASKING', `MGET ${gone} ${here}`],
    [3, `GET ${gone}`],
  ]);
  return {
    setup: [
      preset('cluster'),
      `MSET ${gone} 1 ${here} 2`,
      attach(1, 2, 'direct'),
      `CLUSTER SETSLOT ${slot} IMPORTING ${idOf(cluster, 1)}`,
      attach(1, 1),
      `CLUSTER SETSLOT ${slot} MIGRATING ${idOf(cluster, 2)}`,
    ],
    script: [`MIGRATE 10.0.0.2 6379 ${gone} 0 5000`, attach(1, node), ...requests],
    answer: (seen) => latestCode(seen).replace('served', '"1" / "2"'),
    stage: NETWORK,
    question: {
      en: `A slot with two keys, \`${gone}\` and \`${here}\`, is moving from \`10.0.0.1\` to \`10.0.0.2\`. What does \`10.0.0.${node}\` answer to the last command: a value, or which error?`,
      zh: `一个槽里有 \`${gone}\` 和 \`${here}\` 两个键，正从 \`10.0.0.1\` 迁往 \`10.0.0.2\`。\`10.0.0.${node}\` 对最后一条命令返回什么：值，还是哪种错误？`,
    },
    options: ['"1" / "2"', 'MOVED', 'ASK', 'TRYAGAIN', 'CROSSSLOT'],
    why: {
      en: 'Keys of different slots get `CROSSSLOT`. The source serves keys that it has, answers `ASK` if it has none of them, and `TRYAGAIN` if only some. The target serves the slot only right after `ASKING`, and several keys only if all have arrived. Otherwise `MOVED` names the owner, which is still the source.',
      zh: '键不同槽就是 `CROSSSLOT`。源节点上键都在就正常处理，都不在返回 `ASK`，只有一部分返回 `TRYAGAIN`。目标节点只处理紧跟在 `ASKING` 后的那条命令，多个键还得都已迁到。其余情况返回 `MOVED`，指向槽的主人，此时仍是源节点。',
    },
  };
};
