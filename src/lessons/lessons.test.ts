import { describe, expect, test } from 'vitest';
import { loadScriptingFromDisk } from '../../tools/lua-wasm';
import { isErrorReply } from '../engine/protocol/reply';
import { World } from '../engine/world/world';
import { Attempt } from './attempt';
import { COURSE, loadProse } from './course';
import { advance, TICK } from './kit';
import { LESSON_IDS, loadLesson } from './library';
import { FACT_PLACE } from './prose';

const STRAY_MOVES = ['NOSUCH', 'FLUSHALL', TICK, 'SADD stray x', 'SELECT 3', advance(60_000)];

await loadScriptingFromDisk();

const lessons = await Promise.all(
  COURSE.map(async (entry) => ({
    id: entry.id,
    steps: (await loadLesson(entry.id)).steps,
    en: await loadProse(entry, 'en'),
    zh: await loadProse(entry, 'zh'),
  })),
);

const factsIn = (prose) => [
  ...new Set([...JSON.stringify(prose).matchAll(FACT_PLACE)].map(([, name]) => name)),
];
const ofKind = (blocks, kind) => blocks.filter((block) => block.kind === kind);
const idsOf = (list = []) => list.map(({ id }) => id);

/** What both languages must share. They may differ in their paragraphs. */
function outline(blocks) {
  return blocks
    .filter((block) => block.kind !== 'paragraph')
    .map((block) => ({
      kind: block.kind,
      name: block.name ?? block.verdict,
      ids: idsOf(block.options ?? block.goals ?? block.lines),
      misses: idsOf(block.goals?.filter((goal) => goal.miss)),
      size: (block.hints ?? block.rows ?? block.items)?.length,
      inside: outline(block.intro ?? block.question ?? []),
    }));
}

/** Every piece of prose that stands by itself: a title, a paragraph, a hint. Code and short cells aside. */
function sentencesIn(node) {
  if (node.kind === 'listing' || node.kind === 'code') return [];
  if (!Array.isArray(node)) return typeof node === 'object' ? Object.values(node).flatMap(sentencesIn) : [];
  const own = node.filter((part) => typeof part === 'string').join('');
  return [own.replace(FACT_PLACE, ''), ...node.flatMap(sentencesIn)].filter(
    (text) => /\w+ \w+ \w+/.test(text) || /\p{Script=Han}/u.test(text),
  );
}

const runsIn = (blocks) => [...blocks, ...ofKind(blocks, 'task').flatMap((task) => task.intro)];
const atTask = (step) => new Attempt(step).play(step.prediction?.script ?? []);

test('every lesson folder is in a chapter', () => {
  expect(idsOf(COURSE).sort()).toEqual([...LESSON_IDS].sort());
});

describe.each(lessons)('$id', ({ steps, en, zh }) => {
  test('has four to eight steps, a prediction, a task and follow-up questions', () => {
    expect(steps.length).toBeGreaterThanOrEqual(4);
    expect(steps.length).toBeLessThanOrEqual(8);
    expect(steps.some((step) => step.prediction)).toBe(true);
    expect(steps.some((step) => step.task)).toBe(true);
    expect(en.interview.followUps.length).toBeGreaterThanOrEqual(2);
  });

  test('says everything in both languages', () => {
    const shape = (prose) => ({
      steps: prose.steps.map(({ id, blocks }) => [id, outline(blocks), factsIn(blocks).sort()]),
      followUps: prose.interview.followUps.length,
    });
    expect(idsOf(en.steps)).toEqual(idsOf(steps));
    expect(shape(zh)).toEqual(shape(en));

    const texts = (prose) => [
      prose.title,
      prose.question,
      ...prose.steps.map(({ title }) => title),
      ...sentencesIn(prose),
    ];
    expect(texts(zh).filter((text) => !/\p{Script=Han}/u.test(text))).toEqual([]);
    expect(texts(en).filter((text) => /\p{Script=Han}/u.test(text))).toEqual([]);
    const isUnreadMarkup = (text) => /\*\*|::/.test(text);
    expect([...texts(en), ...texts(zh)].filter(isUnreadMarkup)).toEqual([]);
  });

  test('has an interview and claims that need no world', () => {
    for (const prose of [en, zh]) {
      const standalone = [prose.interview, prose.steps.map(({ blocks }) => ofKind(blocks, 'claim'))];
      expect(factsIn(standalone)).toEqual([]);
      expect(JSON.stringify(standalone)).not.toContain('"kind":"run"');
    }
  });

  describe.each(steps.map((step, index) => ({ step, id: step.id, blocks: en.steps[index]?.blocks })))(
    '$id',
    // One step makes a million keys, and its tests do so up to twice each.
    { timeout: 120_000 },
    ({ step, blocks }) => {
      test('has prose for exactly its runs, prediction and goals', () => {
        const runs = ofKind(runsIn(blocks), 'run').map(({ name }) => name);
        expect(runs).toEqual(Object.keys(step.runs ?? {}));
        expect(ofKind(blocks, 'predict')).toHaveLength(step.prediction ? 1 : 0);
        const goals = ofKind(blocks, 'task').flatMap((task) => task.goals);
        expect(idsOf(goals)).toEqual(Object.keys(step.task?.goals ?? {}));
        expect(idsOf(goals.filter((goal) => goal.miss))).toEqual(Object.keys(step.task?.misses ?? {}));
      });

      test('does what its prose says, read from top to bottom', () => {
        let attempt = new Attempt(step);
        const facts = { ...attempt.openingFacts(), ...attempt.snapshot().facts };
        for (const block of runsIn(blocks)) {
          if (block.kind === 'run') {
            const { script, fresh, shows } = step.runs[block.name];
            attempt = (fresh ? new Attempt(step) : attempt).play(script);
            expect(shows(attempt.seen), `${block.name} ended with ${attempt.seen.printed(4)}`).toBe(true);
          } else if (block.kind === 'predict') {
            expect(Object.keys(facts)).toEqual(
              expect.arrayContaining(factsIn([block.question, block.options.map(({ label }) => label)])),
            );
            attempt = atTask(step);
            const verdict = attempt.verdict();
            expect(verdict.option).toBe(step.prediction.expected);
            expect(idsOf(block.options)).toContain(verdict.option);
            Object.assign(facts, verdict.facts);
          } else if (block.kind === 'chart') {
            const { samples } = attempt.snapshot();
            expect(samples.length).toBeGreaterThan(1);
            for (const name of [block.x, ...idsOf(block.lines)]) {
              expect(samples.filter((sample) => !Number.isFinite(sample[name]))).toEqual([]);
            }
          }
          expect(Object.keys(facts)).toEqual(expect.arrayContaining(factsIn(block)));
        }
        expect(Object.keys(facts).sort()).toEqual(factsIn(blocks).sort());
        expect(Object.values(facts).join()).not.toMatch(/NaN|undefined|Infinity/);
      });

      if (step.task) {
        const { goals, misses, solution, mistakes } = step.task;

        test('has goals that begin unmet and that the solution meets', () => {
          const attempt = atTask(step).play(['PING']);
          expect(attempt.snapshot()).toMatchObject({ metGoals: [], missedGoals: [] });
          const solved = atTask(step).play(solution);
          expect(solved.snapshot().metGoals.sort()).toEqual(Object.keys(goals).sort());
          expect(solved.seen.replies.filter(isErrorReply)).toEqual([]);
        });

        test('has, for each goal, a plausible mistake that misses it', () => {
          const missed = mistakes.map((mistake) => {
            const { metGoals } = atTask(step).play(mistake).snapshot();
            return Object.keys(goals).filter((goal) => !metGoals.includes(goal));
          });
          expect(missed).not.toContainEqual([]);
          expect([...new Set(missed.flat())].sort()).toEqual(Object.keys(goals).sort());
        });

        if (misses) {
          test('has, for each near miss, a mistake that shows it', () => {
            const shown = mistakes.flatMap((mistake) => {
              const attempt = atTask(step);
              return attempt
                .cues(mistake)
                .flatMap(({ action }) => attempt.play([action]).snapshot().missedGoals);
            });
            expect([...new Set(shown)].sort()).toEqual(Object.keys(misses).sort());
          });
        }
      }

      test('bears stray commands, and changes nothing by looking', () => {
        const attempt = atTask(step);
        const retyped = attempt.world
          .keys(0, { limit: 20 })
          .flatMap(({ key }) => [`DEL ${key}`, `SADD ${key} x`]);
        for (const move of [...retyped, ...STRAY_MOVES]) {
          const { facts } = attempt.play([move]).snapshot();
          expect(Object.values(facts).join()).not.toMatch(/NaN|undefined|Infinity/);
          if (move !== STRAY_MOVES[0]) continue;
          const unwatched = new World(attempt.world.options, attempt.world.log);
          const query = { view: 'dict', subject: { kind: 'keyspace', db: 0 } };
          expect(attempt.world.status()).toEqual(unwatched.status());
          expect(attempt.world.inspect(query)).toEqual(unwatched.inspect(query));
        }
      });
    },
  );
});
