import { describe, expect, test } from 'vitest';
import { Attempt } from '../attempt';
import { COURSE, loadTranslations } from '../course';
import { deal, ROUND_LENGTH } from './deal';
import { FURTHER_QUESTIONS } from './further-questions';
import { JUDGEMENTS, markClaim, weakTopics, wholeNumberIn } from './marks';
import { CLAIMS, questionsOf } from './questions';

const questions = (
  await Promise.all(COURSE.map(async (lesson) => questionsOf(lesson, await loadTranslations(lesson))))
).flat();
const idsOf = (list) => list.map(({ id }) => id);
const HAN = /\p{Script=Han}/u;

describe('every question', () => {
  test('has an id of its own', () => {
    expect(idsOf(questions)).toEqual([...new Set(idsOf(questions))]);
  });

  test('of the drill is in both languages, with the same code', () => {
    const codeIn = (text) => new Set(text.match(/`[^`]*`/g));
    for (const { id, says, truth, question, answer } of [...CLAIMS, ...FURTHER_QUESTIONS]) {
      for (const { en, zh } of [says ?? question, truth ?? answer]) {
        expect(en, id).toMatch(/^\P{Script=Han}+$/u);
        expect(zh, id).toMatch(HAN);
        expect(codeIn(zh), id).toEqual(codeIn(en));
      }
    }
  });

  test('that is spoken has a model answer in both languages', () => {
    for (const { id, text } of questions.filter(({ kind }) => kind === 'spoken')) {
      for (const part of ['question', 'answer']) {
        expect(text.en[part], id).not.toEqual([]);
        expect(JSON.stringify(text.zh[part]), id).toMatch(HAN);
      }
    }
  });
});

describe('true or false', () => {
  test.each(CLAIMS.filter(({ proof }) => proof))('$id: the experiment shows it', ({ proof }) => {
    const printed = new Attempt({}).play(proof.script).seen.printed();
    if (typeof proof.reply === 'string') expect(printed).toBe(proof.reply);
    else expect(printed).toMatch(proof.reply);
  });

  test('no one answer is right even half of the time', () => {
    for (const judgement of JUDGEMENTS) {
      const right = CLAIMS.filter((claim) => markClaim(claim, judgement) === 'right');
      expect(right.length / CLAIMS.length).toBeLessThan(0.5);
    }
  });

  test('believing an outdated claim is dated, and a misleading one is not plain false', () => {
    expect(markClaim({ verdict: 'outdated' }, 'true')).toBe('dated');
    expect(JUDGEMENTS.map((each) => markClaim({ verdict: 'misleading' }, each))).toEqual([
      'half',
      'half',
      'right',
    ]);
  });
});

describe('a round', () => {
  test('depends on its seed alone, and mixes the kinds evenly', () => {
    const round = deal(questions, 7);
    expect(deal(questions, 7)).toEqual(round);
    expect(idsOf(deal(questions, 8))).not.toEqual(idsOf(round));
    expect(new Set(idsOf(round)).size).toBe(ROUND_LENGTH);
    for (const kind of ['puzzle', 'claim', 'spoken']) {
      expect(round.filter((question) => question.kind === kind)).toHaveLength(ROUND_LENGTH / 3);
    }
  });

  test('takes the overdue first, then the new, then the rest', () => {
    const [later, due, unseen, overdue] = questions;
    const dueIn = new Map([
      [later.id, 5],
      [due.id, 0],
      [overdue.id, -9],
    ]);
    expect(idsOf(deal(questions.slice(0, 4), 1, dueIn))).toEqual(idsOf([overdue, due, unseen, later]));
  });

  test('ends with the topics that lost the most, of those that were reached', () => {
    const asked = ['a', 'b', 'c', 'b', 'd'].map((lesson) => ({ lesson }));
    expect(weakTopics(asked, ['dated', 'wrong', 'right', 'right'])).toEqual([
      { lesson: 'b', marks: ['wrong', 'right'] },
      { lesson: 'a', marks: ['dated'] },
    ]);
  });
});

test.each([
  [' 07 ', '7'],
  ['－２', '-2'],
  ['', null],
  ['1e3', null],
  ['two', null],
])('%j is read as %j', (typed, number) => {
  expect(wholeNumberIn(typed)).toBe(number);
});
