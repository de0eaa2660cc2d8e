import type { Locator, Page } from '@playwright/test';
import { readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { expect, test } from './page';

const LESSON_IDS = readdirSync('src/lessons', { recursive: true, encoding: 'utf8' })
  .filter((path) => basename(path) === 'lesson.ts')
  .map((path) => basename(dirname(path)));

const pane = (page: Page) => page.getByRole('article');
const box = (page: Page, name: string) => pane(page).getByRole('region', { name });
const claim = (page: Page, name: string) => pane(page).getByRole('note', { name });
const settled = (page: Page) => expect(pane(page)).toHaveAttribute('aria-busy', 'false');

async function open(page: Page, path: string) {
  await page.goto(`#/learn/${path}`);
  // The page before stays up while this one loads.
  const href = `#/learn/${path.includes('/') ? path : `${path}/1`}`;
  await expect(pane(page).locator('[aria-current=step]')).toHaveAttribute('href', href);
  await settled(page);
}

async function press(page: Page, control: Locator) {
  await control.click();
  await settled(page);
}

async function finishStep(page: Page) {
  await settled(page);
  const prediction = box(page, 'Predict');
  if (await prediction.count()) {
    await press(
      page,
      prediction.getByRole('button', { pressed: false }).and(page.locator('[aria-pressed]')).first(),
    );
    await expect(prediction.getByText('what happened')).toHaveCount(1);
  }
  for (const run of await pane(page)
    .getByRole('button', { name: /^(Run|Reset and run)$/ })
    .all()) {
    await press(page, run);
  }
  const task = box(page, 'Your turn');
  if (await task.count()) {
    await press(page, task.getByRole('button', { name: 'Start over' }));
    await expect(task.getByRole('img', { name: 'done' })).toHaveCount(0);
    await press(page, task.getByRole('button', { name: 'Show a solution' }));
    await expect(task.getByRole('img', { name: 'to do' })).toHaveCount(0);
  }
  await expect(pane(page)).not.toContainText('{{');
}

for (const id of LESSON_IDS) {
  test(`${id} can be finished through the page`, async ({ page, workbench }) => {
    test.slow();
    await open(page, id);
    const steps = pane(page).getByRole('link', { name: /^Step \d/ });
    for (const step of await steps.all()) {
      await expect(step).toHaveAttribute('aria-current', 'step');
      await finishStep(page);
      await expect(step).toHaveAccessibleName(/\(done\)$/);
      await expect(page.getByRole('alert')).toHaveCount(0);
      await expect(workbench.log.filter({ hasText: 'unknown command' })).toHaveCount(0);
      await pane(page)
        .getByRole('link', { name: /^(Next|In the interview)$/ })
        .click();
    }
    await expect(pane(page).getByRole('heading', { name: 'The 30-second answer' })).toBeVisible();
    await page.goto('#/learn');
    await page.reload();
    await expect(page.getByText(/^Finished/)).toHaveCount(1);
  });
}

test('a wrong guess gets its own explanation, whatever was typed before', async ({ page, workbench }) => {
  await open(page, 'incremental-rehash/2');
  await expect(claim(page, 'A popular claim')).toHaveCount(0);
  await workbench.type('FLUSHALL');
  await press(page, page.getByRole('button', { name: /a read changes nothing/ }));
  await expect(box(page, 'Predict')).toContainText('it does some housework first');
  await expect(box(page, 'Predict')).toContainText('moved all of bucket 4');
  await expect(box(page, 'Predict')).not.toContainText('is still in the old table');

  await workbench.button('中文').click();
  await expect(box(page, '先猜一猜')).toContainText('整个 4 号桶');
  await expect(claim(page, '常见说法')).toHaveCount(1);
  await press(page, workbench.button('重置本步'));
  await expect(claim(page, '常见说法')).toHaveCount(0);
});

test('goals tick off as the learner types, by any valid way', async ({ page, workbench }) => {
  await open(page, 'strings/6');
  const done = box(page, 'Your turn').getByRole('img', { name: 'done' });
  await workbench.type('SET tries:ana 3', 'nonsense "', 'incrby stock -3');
  await expect(done).toHaveCount(1);
  await workbench.button('Hint').click();
  await expect(box(page, 'Your turn')).toContainText('throws the expiry away');
  await workbench.type('EXPIRE tries:ana 600', 'SETRANGE note 0 hi');
  await expect(done).toHaveCount(3);
  await press(page, workbench.button('Start over'));
  await expect(done).toHaveCount(0);
});

test('a near miss is explained under its goal until it is mended', async ({ page, workbench }) => {
  await open(page, 'strings/6');
  const goal = box(page, 'Your turn').getByRole('listitem').filter({ hasText: 'failed login' });
  await workbench.type('SET tries:ana 3');
  await expect(goal).toContainText('The expiry is gone');
  await workbench.type('EXPIRE tries:ana 600');
  await expect(goal).not.toContainText('The expiry is gone');
});

test("a learner who leaves the step's data is shown the way back", async ({ page, workbench }) => {
  await open(page, 'strings/6');
  await workbench.type('SELECT 1');
  await expect(pane(page)).toContainText('You have left database 0');
  await workbench.type('SELECT 0', 'flushall');
  await expect(pane(page)).toContainText('The keys of this step are gone');
  await expect(workbench.button('Build a leaderboard')).toHaveCount(0);
  await press(page, workbench.button('Reset step'));
  await expect(pane(page)).not.toContainText('are gone');
});

test('the footer stays in sight, and a long step says that there is more', async ({ page, workbench }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, 'strings/3');
  await expect(workbench.button('Read on')).toHaveCount(0);
  await press(page, workbench.button('Just show me'));
  await expect(pane(page).getByRole('link', { name: 'Next' })).toBeInViewport({ ratio: 1 });
  await workbench.button('Read on').click();
  await pane(page).getByRole('button', { name: 'Run', exact: true }).last().hover();
  await page.mouse.wheel(0, 2000);
  await expect(workbench.button('Read on')).toHaveCount(0);
});

test('a command in the text can be varied in the console', async ({ page, workbench }) => {
  await open(page, 'hash-table');
  await workbench.button('GET dee').click();
  await expect(workbench.input).toHaveValue('GET dee');
  await expect(workbench.input).toBeFocused();
  await expect(workbench.log).not.toContainText('GET dee');
});

test('the interview answer is one click from the list', async ({ page }) => {
  await page.goto('#/learn');
  await page.getByRole('link', { name: 'The 30-second answer' }).first().click();
  await expect(pane(page)).toContainText('binary-safe sequence');
  await pane(page).getByRole('link', { name: 'See it happen in step 3' }).click();
  await expect(pane(page)).toContainText('One type, three encodings');
});

test('an address past the course opens no lesson, and damaged progress is dropped', async ({ page }) => {
  await page.addInitScript(() =>
    localStorage.setItem('rehash.progress', '{"state":{"finished":7},"version":0}'),
  );
  await page.goto('#/learn');
  await expect(page.getByRole('link', { name: /^Start/ })).toBeVisible();
  for (const path of ['nothing', '__proto__', 'strings/99']) {
    await page.goto(`#/learn/${path}`);
    await expect(page.getByRole('main').getByRole('link')).toHaveCount(1);
    await expect(pane(page)).toHaveCount(0);
  }
});

test('on a phone, the verdict and the goals follow the learner to the stage', async ({ page, workbench }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await open(page, 'incremental-rehash');
  await page.getByRole('button', { name: /Twice the size/ }).click();
  await expect(page.getByText('Not quite.')).toBeVisible();
  await workbench.button('Back to the lesson').click();
  await expect(page.getByText(/would hold the only thread/)).toBeInViewport();

  await open(page, 'strings/6');
  await workbench.button('Internals').click();
  await workbench.type('DECRBY stock 3');
  await expect(page.getByRole('img', { name: 'done' })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('the stage gives no answer away, and then sums up a long run', async ({ page, workbench }) => {
  await open(page, 'skiplist');
  await expect(workbench.sentence).toContainText('keyspace');
  await press(page, workbench.button('Just show me'));
  await expect(workbench.sentence).toContainText('listpack');

  await open(page, 'active-expiry/4');
  await press(page, workbench.button('Just show me'));
  await expect(workbench.sentence).toContainText(/slow cycle.*of its 25 ms/);
});
