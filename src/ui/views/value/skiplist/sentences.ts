import type { ReactNode } from 'react';
import type { SearchGoal, SkiplistPicture, ValueEvent } from '../../../../engine/frames/value';
import { defineMessages, formatNumber, type Language, plural } from '../../../i18n';
import { bold, code, keyName, rich } from '../../kit';
import type { Describe } from '../encoding';
import { type Comparison, comparisonOf, functionOf, goalText, nodeAt, scoreText, spanSum } from './search';

type Part = ReactNode;
type Move = 'right' | 'down' | 'stop';

const SUM_TERMS = 6;

const messages = defineMessages({
  en: {
    header: 'the header',
    end: 'the end of the list',
    live: (key: Part, length: number, levels: number) =>
      rich`${key} is a skiplist of ${bold(plural(length, 'member'))} on ${plural(levels, 'level')}. L0 links them all in score order, and each level above skips about three in four.`,
    start: (goal: Part) => rich`The search for ${goal} starts at the top. `,
    hop: (level: number, seen: Part, move: Part, name: Part) =>
      rich`On L${level}, ${seen}: ${move} (${name}).`,
    nothingNext: (from: Part) => rich`nothing follows ${from}`,
    next: (next: Part, { by, isEqual }: Comparison, sum: Part, followed: boolean) => {
      if (by === 'rank')
        return rich`the link to ${next} ${followed ? 'does not pass' : 'would pass'} the wanted rank (${sum})`;
      if (by === 'tie' && isEqual)
        return rich`the next node is ${next} itself${followed ? '' : ', and the search wants the node before it'}`;
      if (by === 'tie') return rich`${next} has the same score, so the members’ bytes decide (${sum})`;
      if (isEqual)
        return rich`${next} is right on the bound (${sum}), which the search must ${followed ? 'pass' : 'not pass'}`;
      return rich`${next} ${followed ? 'comes before the goal' : 'would overshoot'} (${sum})`;
    },
    move: (move: Move, level: number, span: number) =>
      ({
        right: rich`${bold('go right')}, adding its span of ${formatNumber(span)}`,
        down: bold(`drop to L${level - 1}`),
        stop: bold('stop here'),
      })[move],
    found: (
      purpose: SearchGoal['purpose'],
      at: { before: Part; after: Part; sum: Part; rank: number; steps: number },
      name: Part,
    ) => {
      const steps = plural(at.steps, 'step');
      return {
        insert: rich`After ${steps}, the place is found: between ${at.before} and ${at.after}. The last node visited on each level is remembered, as its link may change (${name}).`,
        delete: rich`After ${steps}, the search stands just before ${at.after}, and knows the node on each level whose link leads to it or over it (${name}).`,
        update: rich`After ${steps}, ${at.after} is found by its old score. If the new score keeps it between its neighbours it stays; otherwise it is unlinked and inserted again (${name}).`,
        rank: rich`${at.before} is reached. The spans followed add up to its place: ${at.sum}. ZRANK counts from 0, which makes it ${bold(formatNumber(at.rank - 1))} (${name}).`,
        'by-rank': rich`The spans add up to the wanted place, ${at.sum}, so this is ${at.before}, reached in ${steps} with no score compared (${name}).`,
        'range-start': rich`After ${steps}, the range’s lower bound falls just before ${at.after}. Anything in range lies along L0 from there (${name}).`,
        'range-end': rich`After ${steps}, the range’s upper bound falls just after ${at.before}. Backward links lead through the range from there (${name}).`,
        'delete-range': rich`After ${steps}, the range to delete starts at ${at.after}. This one search serves every node in it (${name}).`,
      }[purpose];
    },
    draw: (member: Part, levels: number, name: Part) =>
      rich`${member} draws its height: each further level has one chance in four. It ${levels === 1 ? 'loses the first draw' : `wins ${plural(levels - 1, 'draw')} and loses the next`}, so it gets ${bold(plural(levels, 'level'))}, as ${levels === 1 ? '3 in 4' : `3 in ${formatNumber(4 ** levels)}`} nodes do (${name}).`,
    insert: (member: Part, rank: number, levels: number, above: number, name: Part) =>
      rich`${member} is linked in as ${bold(`#${formatNumber(rank)}`)}. On ${levels === 1 ? 'L0' : `L0 ${levels === 2 ? 'and' : 'to'} L${levels - 1}`} it cuts a link in two${above > 0 && `; on ${above === 1 ? 'the level' : 'each level'} above, the link that passes over it adds 1 to its span`}. Nothing is rebalanced (${name}).`,
    delete: (member: Part, levels: number, above: number, name: Part) =>
      rich`${member} is unlinked. On ${levels === 1 ? 'L0' : `L0 ${levels === 2 ? 'and' : 'to'} L${levels - 1}`} the links into and out of it join into one${above > 0 && `; on ${above === 1 ? 'the level' : 'each level'} above, the link that passed over it takes 1 off its span`} (${name}).`,
    rescore: (member: Part, score: Part, name: Part) =>
      rich`With a score of ${score}, ${member} still lies between its neighbours, so only the number changes and no link is touched (${name}).`,
  },
  zh: {
    header: '头节点',
    end: '表尾',
    live: (key, length, levels) =>
      rich`${key} 是一个跳表，有 ${bold(`${formatNumber(length)} 个成员`)}、${levels} 层。L0 按分数串起所有成员，每往上一层大约只留下四分之一。`,
    start: (goal) => rich`从最高层开始查找 ${goal}。`,
    hop: (level, seen, move, name) => rich`在 L${level} 层，${seen}，所以${move}（${name}）。`,
    nothingNext: (from) => rich`${from} 后面没有节点了`,
    next: (next, { by, isEqual }, sum, followed) => {
      if (by === 'rank') return rich`走到 ${next} ${followed ? '不会' : '就会'}超过目标排名（${sum}）`;
      if (by === 'tie' && isEqual) return rich`下一个正是 ${next}${followed ? '' : '，而要找的是它的前驱'}`;
      if (by === 'tie') return rich`${next} 的分数与目标相同，改按成员的字节序比较（${sum}）`;
      if (isEqual) return rich`${next} 恰好在边界上（${sum}），${followed ? '需要' : '不能'}越过它`;
      return rich`下一个节点 ${next} ${followed ? '还在目标之前' : '已经超过目标'}（${sum}）`;
    },
    move: (move, level, span) =>
      ({
        right: rich`${bold('向右走')}，累加跨度 ${formatNumber(span)}`,
        down: bold(`降到 L${level - 1} 层`),
        stop: bold('停在这里'),
      })[move],
    found: (purpose, { before, after, sum, rank, steps }, name) =>
      ({
        insert: rich`经过 ${steps} 步，找到了插入位置：${before} 和 ${after} 之间。每层最后经过的节点都已记下，接下来要改的就是它们的指针（${name}）。`,
        delete: rich`经过 ${steps} 步，停在 ${after} 前面；每一层指向它或跨过它的指针都已找到（${name}）。`,
        update: rich`经过 ${steps} 步，按旧分数找到了 ${after}。新分数若仍在左右邻居之间就原地修改，否则先摘下再重新插入（${name}）。`,
        rank: rich`到达 ${before}。沿途跨度相加就是它的位置：${sum}。ZRANK 从 0 数起，所以是 ${bold(formatNumber(rank - 1))}（${name}）。`,
        'by-rank': rich`跨度之和正好是目标位置：${sum}，所以就是 ${before}。一共 ${steps} 步，没有比较过分数（${name}）。`,
        'range-start': rich`经过 ${steps} 步，确定范围的下界在 ${after} 之前；从这里沿 L0 层向右就能读出范围内的成员（${name}）。`,
        'range-end': rich`经过 ${steps} 步，确定范围的上界在 ${before} 之后；从这里沿后退指针就能倒着读出范围内的成员（${name}）。`,
        'delete-range': rich`经过 ${steps} 步，确定要删除的范围从 ${after} 开始；整段删除只需要这一次查找（${name}）。`,
      })[purpose],
    draw: (member, levels, name) =>
      rich`为 ${member} 随机决定层高：每多一层的概率是 1/4。它${levels === 1 ? '第一次就没抽中' : `抽中 ${levels - 1} 次后落空`}，所以有 ${bold(`${levels} 层`)}；出现这个层高的概率是 3/${formatNumber(4 ** levels)}（${name}）。`,
    insert: (member, rank, levels, above, name) =>
      rich`${member} 成为${bold(`第 ${formatNumber(rank)} 个`)}节点。在 ${levels === 1 ? 'L0' : `L0 到 L${levels - 1}`} 层，它把原来的指针一分为二${above > 0 && `；上面 ${above} 层跨过它的指针，跨度各加 1`}。不需要任何再平衡（${name}）。`,
    delete: (member, levels, above, name) =>
      rich`${member} 被摘下。在 ${levels === 1 ? 'L0' : `L0 到 L${levels - 1}`} 层，它前后的两个指针合成一个${above > 0 && `；上面 ${above} 层原先跨过它的指针，跨度各减 1`}（${name}）。`,
    rescore: (member, score, name) =>
      rich`分数改成 ${score} 后，${member} 仍在左右邻居之间，所以只改分数，不动任何指针（${name}）。`,
  },
});

type Messages = (typeof messages)['en'];
type EventOfKind<Kind> = Extract<ValueEvent, { kind: Kind }>;

function nameAt(text: Messages, picture: SkiplistPicture, rank: number): Part {
  const node = nodeAt(picture, rank);
  return node ? keyName(node.member) : rank === 0 ? text.header : text.end;
}

/** A search for a node that it has already reached ends at the first link that it does not follow. */
export function moveOf({ goal, path }: EventOfKind<'search'>, picture: SkiplistPicture): Move {
  const { followed, level, from } = path.at(-1)!;
  if (followed) return 'right';
  const hasArrived =
    goal.purpose === 'rank'
      ? nodeAt(picture, from)?.member === goal.member
      : goal.purpose === 'by-rank' && from === goal.number;
  return level === 0 || hasArrived ? 'stop' : 'down';
}

function describeHop(text: Messages, picture: SkiplistPicture, event: EventOfKind<'search'>): Part {
  const { goal, path } = event;
  const step = path.at(-1)!;
  const next = nodeAt(picture, step.to);
  const comparison = next && comparisonOf(goal, step, next);
  const seen = comparison
    ? text.next(keyName(next.member), comparison, code(comparison.text), step.followed)
    : text.nothingNext(nameAt(text, picture, step.from));
  const move = text.move(moveOf(event, picture), step.level, (step.to ?? 0) - step.from);
  const start = path.length === 1 && text.start(code(goalText(goal)));
  return rich`${start}${text.hop(step.level, seen, move, code(functionOf(goal)))}`;
}

export function describeIn(language: Language): Describe<'skiplist'> {
  const text = messages[language];
  return (picture, event, key) => {
    const levels = picture.header.length;
    switch (event?.kind) {
      case 'search':
        return describeHop(text, picture, event);
      case 'found': {
        const { goal, path, rank } = event;
        const [before, after] = [rank, rank + 1].map((at) => nameAt(text, picture, at));
        const place = { before, after, sum: code(spanSum(path, SUM_TERMS)), rank, steps: path.length };
        return text.found(goal.purpose, place, code(functionOf(goal)));
      }
      case 'draw':
        return text.draw(keyName(event.member), event.levels, code('zslRandomLevel'));
      case 'insert':
        return text.insert(
          keyName(event.member),
          event.rank,
          event.levels,
          levels - event.levels,
          code('zslInsert'),
        );
      case 'delete':
        return text.delete(keyName(event.member), event.levels, levels - event.levels, code('zslDeleteNode'));
      case 'rescore':
        return text.rescore(keyName(event.member), bold(scoreText(event.score)), code('zslUpdateScore'));
      default:
        return text.live(key, picture.length, levels);
    }
  };
}
