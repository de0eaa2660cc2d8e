import { describe, expect, test } from 'vitest';
import { World } from '../../engine/world/world';
import { pose } from './pose';
import { PUZZLE_NAMES } from './puzzle-list';

const SEEDS = Array.from({ length: 60 }, (_, index) => index * 7919 + 1);

const linesOf = ({ cues }) => cues.map(({ action }) => action.argv ?? [action.kind, action.ms]);
const numbersIn = (text) => text.match(/\d+/g).map(Number);
const codeIn = (text) => text.split('`').filter((_, index) => index % 2);
const reversed = (number, bits) =>
  parseInt([...number.toString(2).padStart(bits, '0')].reverse().join(''), 2);

function pictureBefore({ seed, setup, stageBeforeGuess: { view, subject } }) {
  const world = new World({ seed });
  for (const action of setup) world.perform(action);
  return world.inspect({ view, subject }).picture;
}

function pushed(list, [command, , ...items]) {
  return command === 'LPUSH' ? [...items.reverse(), ...list] : [...list, ...items];
}

/** Each answer worked out from only what the learner is shown, by the rule that the explanation gives. */
const BY_HAND = {
  keysAfterRestart: ({ cues }, lines) => {
    const isClean = cues.some(({ action }) => action.move?.kind === 'shutdown');
    const kept = lines.slice(
      0,
      lines.findIndex(([name]) => name === (isClean ? 'advance' : 'BGSAVE')),
    );
    return kept.filter(([name]) => name === 'SET').length + 1;
  },
  counterAfterCrash: ({ cues }, [, first, , second]) => {
    const policy = cues[0].action.move.directives[1][1];
    const kept = cues[4].action.move.kind === 'kill' ? 2 : ['no', 'everysec', 'always'].indexOf(policy);
    return [first, second].slice(0, kept).reduce((sum, [, , amount]) => sum + Number(amount), 100);
  },
  listElement: (_, [first, second, trim, [pop]]) =>
    pushed(pushed([], first), second).at(pop === 'LPOP' ? 0 : Number(trim[3])),
  setAlgebra: (_, [a, b, [command]]) => {
    const [mine, yours] = [a.slice(2), b.slice(2)];
    if (command === 'SUNIONSTORE') return new Set([...mine, ...yours]).size;
    return new Set(mine.filter((member) => yours.includes(member) === (command === 'SINTERSTORE'))).size;
  },
  tiedRank: (_, [add, [command, , member]]) => {
    const order = add
      .slice(2)
      .join(' ')
      .match(/\d+ \w+/g)
      .sort();
    return (command === 'ZRANK' ? order : order.reverse()).findIndex((pair) => pair.endsWith(` ${member}`));
  },
  resyncAnswer: ({ cues }) => {
    const shown = cues
      .map(({ action, line }) => (line ? `${action.client}> ${line}` : JSON.stringify(action)))
      .join('\n');
    if (shown.includes('"add"')) return '-NOMASTERLINK';
    const [, backlogKb, writtenKb] = /(\d+)kb.*"count":(\d+)/s.exec(shown) ?? [];
    const isLost = /"kill"|"appendonly","yes"|1> INCR visits\n1> REPLICAOF/.test(shown);
    return isLost || Number(writtenKb) > Number(backlogKb) ? '+FULLRESYNC' : '+CONTINUE';
  },
  promotedReplica: ({ question }) =>
    [...question.en.matchAll(/`(.*?)` has priority (\d+) and (?:lacks (\d))?/g)]
      .filter(([, , priority]) => priority !== '0')
      .sort((a, b) => a[2] - b[2] || (a[3] ?? 0) - (b[3] ?? 0))[0][1],
  clusterReply: ({ question }, lines) => {
    const [gone, here, source, target, asked] = codeIn(question.en);
    const [command, ...words] = lines.at(-1);
    const keys = command === 'MGET' ? words : words.slice(0, 1);
    if (new Set(keys.map((key) => key.split(':')[0])).size > 1) return 'CROSSSLOT';
    const isAdmitted = asked === source || (asked === target && lines.at(-2)[0] === 'ASKING');
    if (!isAdmitted) return 'MOVED';
    if (!keys.includes(asked === source ? here : gone)) return 'ASK';
    return keys.length > 1 ? 'TRYAGAIN' : '"1" / "2"';
  },
  failoverReach: ({ question }) => {
    const [count, alive, quorum] = numbersIn(question.en);
    if (alive < quorum) return '+sdown';
    return alive > count / 2 ? '+switch-master' : '+odown';
  },
  bloomCandidates: ({ question }, lines) => {
    const ones = lines.map(([, , offset]) => Number(offset));
    const pairs = question.en.match(/\(.*?\)/g).map(numbersIn);
    return pairs.filter((pair) => pair.every((offset) => ones.includes(offset))).length;
  },
  jitteredMisses: (_, lines) => lines.slice(0, -1).filter((set) => set[4] * 1000 < lines.at(-1)[1]).length,
  lockHolder: (_, [take, [, waitedMs], , [next]]) => (next === 'DEL' ? 'c' : waitedMs > take[5] ? 'b' : 'a'),
  bitmapLength: (_, lines) => Math.floor(lines[1][2] / 8) + 1,
  pendingEntries: (_, [first, second, ack]) => {
    const delivered = Number(first[5]) + Number(second[5]);
    return delivered - ack.slice(3).filter((id) => parseInt(id) <= delivered).length;
  },
  stringEncoding: (_, lines) => {
    const [command, , value] = lines.at(-1);
    if (command !== 'SET') return { APPEND: 'raw', INCR: 'int', INCRBYFLOAT: 'embstr' }[command];
    return /^-?[1-9]\d*$/.test(value) ? 'int' : value.length > 44 ? 'raw' : 'embstr';
  },
  collectionEncoding: ({ question }, [[command, , ...items]]) => {
    const size = numbersIn(question.en)[0] + items.length / (command === 'SADD' ? 1 : 2);
    if (command === 'ZADD') return size > 128 ? 'skiplist' : 'listpack';
    if (command === 'HSET') return size > 512 ? 'hashtable' : 'listpack';
    return size > 512 || items.some(isNaN) ? 'hashtable' : 'intset';
  },
  chainWalk: (puzzle, [, [, wanted]]) => {
    const placeIn = ({ entries }) => entries.findIndex(({ key }) => key === wanted);
    const bucket = pictureBefore(puzzle).tables[0].buckets.find((each) => placeIn(each) >= 0);
    const collides = parseInt(codeIn(puzzle.question.en)[1], 2) % 8 === bucket.index;
    return placeIn(bucket) + (collides ? 2 : 1);
  },
  bucketAfterRehash: ({ question }) => parseInt(codeIn(question.en)[1], 2) % (2 * numbersIn(question.en)[0]),
  sizeAfterCron: ({ question }) => {
    const [keys, buckets] = numbersIn(question.en);
    return keys / buckets < 0.1 ? Math.max(4, 2 ** Math.ceil(Math.log2(keys))) : buckets;
  },
  nextCursor: ({ question }, [[, cursor]]) => {
    const bits = Math.log2(numbersIn(question.en)[0]);
    return reversed((reversed(Number(cursor), bits) + 1) % 2 ** bits, bits);
  },
  searchPath: (puzzle, [[, , wanted]]) => {
    const nodes = pictureBefore(puzzle).nodes.filter(({ member }) => member <= wanted);
    const isLandedOn = (node, index) =>
      nodes.slice(index).every(({ links }) => links.length <= node.links.length);
    return nodes
      .filter(isLandedOn)
      .map(({ member }) => member)
      .join(' → ');
  },
  remainingTtl: (_, [set, [, ms], change]) =>
    ({ 'SET k 5': -1, 'GETSET k 5': -1, 'PERSIST k': -1, 'EXPIRE k 0': -2, 'EXPIRE k 200 GT': 200 })[
      change.join(' ')
    ] ?? set[4] - ms / 1000,
  evictedKey: ({ question }, [[, touched]]) => {
    const [policy, written, ...volatile] = codeIn(question.en);
    if (policy === 'volatile-ttl') return /`(\w+)` 1 h/.exec(question.en)[1];
    return written
      .split(' ')
      .find((key) => key !== touched && (policy === 'allkeys-lru' || volatile.includes(key)));
  },
  backgroundFrees: ({ question }, [[command]]) =>
    numbersIn(question.en).filter((size, index) => command === 'UNLINK' && index < 2 && size > 64).length,
  execReply: (_, [mset, , , middle, last]) => {
    if (middle[0] === 'PUT' || middle.join(' ') === 'SET name') return 'EXECABORT';
    const first = Number(mset[2]) + 1;
    return `[${first}, ${middle[0] === 'SET' && middle.length === 3 ? 'OK' : 'error'}, ${first + Number(last[2])}]`;
  },
  watchedExec: (_, [set, , ...rest]) => {
    const meanwhile = rest.slice(0, -3).flat().join(' ');
    if (meanwhile.endsWith('UNWATCH')) return `[${set[2] - rest[0][2] - 1}]`;
    return /^GET|NX$|orders|advance 5000/.test(meanwhile) ? `[${set[2] - 1}]` : '(nil)';
  },
  replyBytes: (_, [[, , ...names], [, , count]]) =>
    names.slice(0, Number(count)).reduce((bytes, name) => bytes + 4 + name.length + 2, 4),
  blockedPop: ({ question, cues }, [first, second, push]) => {
    const list = pushed([], push);
    const popped = [first, second].map(([command]) => (command === 'BLPOP' ? list.shift() : list.pop()));
    return popped[cues.findIndex(({ action }) => action.client === numbersIn(question.en)[0])];
  },
};

describe.each(PUZZLE_NAMES)('%s', (name) => {
  const puzzles = SEEDS.map((seed) => pose(name, seed));

  test('can be answered from what the learner is shown', () => {
    for (const puzzle of puzzles) {
      expect(puzzle.answer, `seed ${puzzle.seed}`).toBe(String(BY_HAND[name](puzzle, linesOf(puzzle))));
      if (puzzle.options) expect(puzzle.options.length).toBeGreaterThanOrEqual(3);
      else expect(puzzle.answer).toMatch(/^-?\d+$/);
    }
  });

  test('cannot be memorised, yet repeats with its seed', () => {
    const answers = puzzles.map(({ answer }) => answer);
    const commonest = Math.max(...answers.map((answer) => answers.filter((each) => each === answer).length));
    expect(commonest / answers.length).toBeLessThan(0.7);
    expect(pose(name, SEEDS[0])).toEqual(puzzles[0]);
  });

  test('is asked and explained in both languages', () => {
    for (const { en, zh } of puzzles.flatMap(({ question, why }) => [question, why])) {
      expect(en).toMatch(/^\P{Script=Han}+$/u);
      expect(zh).toMatch(/\p{Script=Han}/u);
      expect(codeIn(zh).sort()).toEqual(codeIn(en).sort());
    }
  });

  test('gives the stage something to animate', () => {
    const animated = puzzles.filter(({ seed, setup, cues, stage }) => {
      const world = new World({ seed });
      for (const action of setup) world.perform(action);
      const latestEvent = () =>
        stage.panel === 'network' ? world.networkPicture().events.at(-1) : undefined;
      const before = latestEvent();
      const steps = cues.flatMap(({ action }) => world.perform(action).steps);
      if (JSON.stringify(latestEvent()) !== JSON.stringify(before)) return true;
      return steps.some(({ frames }) => frames.some(({ view }) => view === stage.view));
    });
    // That cron leaves a table alone is itself an answer.
    const expected = puzzles.filter(
      ({ answer, question }) => name !== 'sizeAfterCron' || Number(answer) < numbersIn(question.en)[1],
    );
    expect(animated.map(({ seed }) => seed)).toEqual(expected.map(({ seed }) => seed));
  });
});

test('every route on offer is a search that ends at its target', () => {
  for (const { options, cues } of SEEDS.map((seed) => pose('searchPath', seed))) {
    expect(options.map((route) => route.split(' → ').at(-1))).toEqual(Array(4).fill(cues[0].action.argv[2]));
  }
});
