import type { Action } from '../../engine/world/action';
import { Attempt, type Cue } from '../attempt';
import type { Move, Staging } from '../format';
import { KEYSPACE_TABLE } from '../kit';
import { NETWORK } from '../network-kit';
import type { Seen } from '../seen';
import { Dice } from './dice';
import type { PuzzleName } from './puzzle-list';
import * as caching from './puzzles/caching';
import * as clients from './puzzles/clients';
import * as cluster from './puzzles/cluster';
import * as dataTypes from './puzzles/data-types';
import type { Draft, Generator } from './puzzles/draft';
import * as encodings from './puzzles/encodings';
import * as locks from './puzzles/locks';
import * as memory from './puzzles/memory';
import * as persistence from './puzzles/persistence';
import * as replication from './puzzles/replication';
import * as sentinel from './puzzles/sentinel';
import * as tables from './puzzles/tables';
import * as theServer from './puzzles/the-server';
import type { Bilingual } from './wording';

const GENERATORS: Record<PuzzleName, Generator> = {
  ...dataTypes,
  ...encodings,
  ...tables,
  ...memory,
  ...clients,
  ...theServer,
  ...persistence,
  ...replication,
  ...sentinel,
  ...cluster,
  ...caching,
  ...locks,
};

/** All that the page needs to play something on the stage. */
export interface Experiment {
  seed: number;
  setup: Action[];
  cues: Cue[];
  stage?: Staging;
}

/** A generated question with the engine's answer, as plain data. */
export interface Puzzle extends Experiment {
  stageBeforeGuess: Staging;
  question: Bilingual;
  /** Null if the answer is a whole number to type. */
  options: string[] | null;
  answer: string;
  why: Bilingual;
}

function attemptAt(seed: number, setup: Move[] = []): Attempt {
  return new Attempt({ id: 'drill', stage: KEYSPACE_TABLE, seed, setup });
}

function lastReply(seen: Seen): string {
  return seen.printed().replace(/^\(integer\) |"/g, '');
}

export function draftOf(name: PuzzleName, seed: number, dice = new Dice(seed)): Draft {
  return GENERATORS[name](dice, (moves) => attemptAt(seed).play(moves).seen);
}

/** The same name and seed always give the same question. */
export function pose(name: PuzzleName, seed: number): Puzzle {
  const dice = new Dice(seed);
  const draft = draftOf(name, seed, dice);
  const { setup = [], script, probe = [], stage, stageBeforeGuess = stage, question, options, why } = draft;
  const attempt = attemptAt(seed, setup).play([...script, ...probe]);
  const answer = String((draft.answer ?? lastReply)(attempt.seen));
  return {
    seed,
    setup: attempt.cues(setup).map(({ action }) => action),
    cues: attempt.cues(script),
    stage,
    stageBeforeGuess,
    question,
    options: options ? dice.shuffled([...new Set([...options, answer])]) : null,
    answer,
    why,
  };
}

export function experimentOf(moves: Move[]): Experiment {
  const seed = 1;
  const cues = attemptAt(seed).cues(moves);
  const hasSeveralNodes = cues.some(
    ({ action }) => action.kind === 'network' && action.move.kind === 'preset',
  );
  return { seed, setup: [], cues, stage: hasSeveralNodes ? NETWORK : undefined };
}
