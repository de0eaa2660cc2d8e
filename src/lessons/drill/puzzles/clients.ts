import { advance, CLIENTS } from '../../kit';
import type { Seen } from '../../seen';
import { type Generator, someNames } from './draft';

/** EXEC's reply on one line, with its errors cut short. */
function execSummary(seen: Seen): string {
  const printed = seen.printed();
  if (printed.includes('EXECABORT')) return 'EXECABORT';
  if (printed === '(nil)') return printed;
  const replies = printed
    .split('\n')
    .map((line) => (line.includes('(error)') ? 'error' : line.split(' ').at(-1)));
  return `[${replies.join(', ')}]`;
}

export const execReply: Generator = (dice) => {
  const [name, other] = someNames(dice, 2);
  const [start, step] = [dice.between(1, 9) * 10, dice.between(2, 9)];
  const middle = dice.pick([
    'INCR name',
    `LPUSH name ${other}`,
    `SET name ${other} EX soon`,
    `SET name ${other}`,
    'SET name',
    `PUT name ${other}`,
  ]);
  const [first, last] = [start + 1, start + 1 + step];
  return {
    script: [`MSET n ${start} name ${name}`, 'MULTI', 'INCR n', middle, `INCRBY n ${step}`, 'EXEC'],
    answer: execSummary,
    stage: CLIENTS,
    question: { en: 'What does `EXEC` return?', zh: '`EXEC` 返回什么？' },
    options: [`[${first}, OK, ${last}]`, `[${first}, error, ${last}]`, `[${first}, error]`, 'EXECABORT'],
    why: {
      en: 'While queueing, Redis checks the name of a command and the number of its arguments; such an error discards the whole transaction. A wrong type or a bad argument shows only when the command runs. It fails alone, and nothing is rolled back.',
      zh: '入队时只检查命令名和参数个数，这类错误会让整个事务作废。类型不对、参数不合法要到执行时才发现：只有这一条失败，其余照常执行，不会回滚。',
    },
  };
};

export const watchedExec: Generator = (dice) => {
  const stock = dice.between(5, 40);
  const sold = dice.between(2, 4);
  const meanwhile = dice.pick([
    ['2> GET stock'],
    [`2> SET stock ${stock}`],
    [`2> SET stock ${stock - sold} NX`],
    [`2> DECRBY stock ${sold}`],
    [`2> DECRBY stock ${sold}`, `2> INCRBY stock ${sold}`],
    [`2> DECRBY stock ${sold}`, 'UNWATCH'],
    [`DECRBY stock ${sold}`],
    [`2> SET orders ${sold}`],
    [advance(dice.pick([5000, 15_000]))],
  ]);
  return {
    script: [`SET stock ${stock} EX 10`, 'WATCH stock', ...meanwhile, 'MULTI', 'DECR stock', 'EXEC'],
    answer: execSummary,
    stage: CLIENTS,
    question: { en: 'What does `EXEC` return this time?', zh: '这一次 `EXEC` 返回什么？' },
    options: ['(nil)', `[${stock - 1}]`, `[${stock - sold - 1}]`, 'EXECABORT'],
    why: {
      en: '`EXEC` replies nil if the watched key was written or expired since `WATCH`, even to the same value or by the watcher. Reads, other keys and a write that did not happen do not count, and `UNWATCH` forgets it all.',
      zh: '`WATCH` 之后，只要这个键被写过或者过期了，`EXEC` 就返回 nil，哪怕值没变、哪怕是自己写的。读操作、其他键和没有生效的写入都不算；`UNWATCH` 会取消监视。',
    },
  };
};

export const blockedPop: Generator = (dice) => {
  const jobs = someNames(dice, 4);
  const waiters = dice.shuffled([2, 3]);
  const asked = dice.pick(waiters);
  const command = (): string => dice.pick(['BLPOP', 'BRPOP']);
  return {
    script: [
      ...waiters.map((client) => `${client}> ${command()} jobs 0`),
      `${dice.pick(['LPUSH', 'RPUSH'])} jobs ${jobs.join(' ')}`,
    ],
    answer: (seen) => {
      const served = seen.printed(3).matchAll(/2\) "(\w+)"/g);
      return [...served][waiters.indexOf(asked)][1];
    },
    stage: CLIENTS,
    question: {
      en: `The list starts empty. Which job does client ${asked} receive?`,
      zh: `列表一开始是空的。客户端 ${asked} 拿到的是哪个任务？`,
    },
    options: jobs,
    why: {
      en: 'The push finishes first, with all its elements. Then the blocked clients are served in the order in which they began to wait, each from its own end of the list.',
      zh: '先把整条 push 命令执行完，所有元素都入队；然后按开始阻塞的先后顺序唤醒客户端，各自从自己那一端弹出。',
    },
  };
};
