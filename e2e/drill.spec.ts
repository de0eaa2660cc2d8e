import type { Locator, Page } from '@playwright/test';
import { expect, test } from './page';

const heading = (page: Page): Locator => page.getByRole('heading', { level: 1 });
const card = (page: Page): Locator => page.getByRole('article');
const button = (page: Page, name: string): Locator => card(page).getByRole('button', { name, exact: true });
const next = (page: Page): Promise<void> =>
  page.getByRole('button', { name: /^(Next question|See the result)/ }).click();

/** Gives up on a prediction, believes a claim, and knows a spoken answer. */
async function answer(page: Page): Promise<void> {
  const kind = await heading(page).innerText();
  if (kind.endsWith('Predict')) return button(page, 'I don’t know').click();
  if (kind.endsWith('True or false')) return button(page, 'True').click();
  await button(page, 'Show the model answer').click();
  await button(page, 'Got it').click();
}

async function skipTo(page: Page, words: string): Promise<void> {
  await expect(heading(page)).toBeVisible();
  while (!(await card(page).innerText()).includes(words)) {
    await answer(page);
    await next(page);
  }
}

test('a mock interview ends with weak topics that lead to lessons', async ({ page, workbench }) => {
  test.slow();
  await page.goto('#/drill');
  await page.getByRole('checkbox', { name: /Data types/ }).uncheck();
  await page.getByRole('link', { name: 'Start the interview' }).click();
  for (let number = 1; number <= 12; number++) {
    await expect(heading(page)).toContainText(`Question ${number} of 12`);
    await answer(page);
    await next(page);
  }
  await expect(heading(page)).toHaveText(/^[4-8](\.5)? of 12$/);
  const topic = card(page).getByRole('listitem').first().getByRole('link');
  const title = await topic.innerText();
  await topic.click();
  await expect(heading(page)).toHaveText(title);
  await expect(workbench.stage).toBeVisible();
  await page.goBack();
  await expect(heading(page)).toHaveText(/ of 12$/);
  await page.goto('#/drill');
  await expect(page.getByRole('checkbox', { name: /Data types Not started/ })).toBeVisible();
});

test('a wrong answer plays its animation, and a seed brings the same question back', async ({
  page,
  workbench,
}) => {
  await page.goto('#/drill/practice?lessons=scan-cursor&seed=5');
  const field = page.getByRole('textbox', { name: 'Your answer' });
  await field.fill('soon');
  await field.press('Enter');
  await expect(page.getByText('Type a whole number.')).toBeVisible();
  await workbench.type('FLUSHALL');
  await field.fill('99');
  await field.press('Enter');
  await expect(card(page)).toContainText('Not quite');
  const cursor = await page.getByText('Redis’s answer:').first().locator('code').innerText();
  await expect(workbench.log).toContainText(`1) "${cursor}"`);
  await expect(workbench.sentence).toContainText(/cursor/i);

  await page.getByRole('link', { name: 'Practice' }).click();
  await expect(heading(page)).toHaveText('Drill');
  await page.goto('#/drill/practice?lessons=scan-cursor&seed=5');
  await workbench.button('中文').click();
  await page.getByRole('textbox', { name: '你的答案' }).fill(cursor);
  await button(page, '提交').click();
  await expect(card(page)).toContainText('答对了');
});

test('a missed question is due after a reload, and comes first', async ({ page }) => {
  await page.goto('#/drill/practice?lessons=skiplist');
  await button(page, 'I don’t know').click();
  await page.goto('#/drill');
  await page.reload();
  await expect(page.getByText('1 answered · 1 due')).toBeVisible();
  await page.getByRole('link', { name: 'Start practice' }).click();
  await expect(card(page)).toContainText('Look at the skiplist');
});

test('the classic answer is expected, but dated', async ({ page }) => {
  await page.goto('#/drill/practice?lessons=active-expiry&seed=1');
  await skipTo(page, 'picks keys with a TTL at random');
  await expect(card(page)).toContainText('In Redis 7.0.15');
  await button(page, 'True').click();
  await expect(card(page)).toContainText('Expected, but dated');
  await expect(card(page)).toContainText('held up to Redis 5.0');
});

test('a misleading claim is not plain false, and its experiment runs', async ({ page, workbench }) => {
  await page.goto('#/drill/practice?lessons=strings&seed=1');
  await skipTo(page, 'integers and floats alike');
  await button(page, 'False').click();
  await expect(card(page)).toContainText('Half right');
  await button(page, 'See it run').click();
  await expect(workbench.log).toContainText('not an integer');
});

test('the clock stops while an answer is read, and ends the interview', async ({ page }) => {
  await page.clock.install();
  await page.goto('#/drill/mock?chapters=under-the-hood&seed=3');
  await answer(page);
  await page.clock.fastForward('20:00');
  await expect(page.getByRole('timer', { name: 'Time left' })).toHaveText(/1[12]:\d\d/);
  await next(page);
  await expect(heading(page)).toContainText('Question 2');
  await page.clock.fastForward('12:01');
  await expect(page.getByText('Time ran out with 11 questions to go.')).toBeVisible();
});

test('a reload goes on with the same round and the same clock', async ({ page }) => {
  await page.clock.install();
  await page.goto('#/drill/mock?chapters=under-the-hood');
  await answer(page);
  await next(page);
  await expect(heading(page)).toContainText('Question 2');
  await page.clock.fastForward('05:00');
  const timer = page.getByRole('timer', { name: 'Time left' });
  await expect(timer).toHaveText(/[67]:\d\d/);
  const claim = await card(page).getByRole('paragraph').nth(1).innerText();
  await page.reload();
  await expect(heading(page)).toContainText('Question 2');
  await expect(card(page)).toContainText(claim);
  await expect(timer).toHaveText(/[5-7]:\d\d/);
});

test('a bad link is refused, and damaged reviews are dropped', async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem('rehash.drill.reviews', '["{", "{\\"id\\":7}"]'));
  await page.goto('#/drill/mock?chapters=nothing');
  await page.getByRole('alert').getByRole('link', { name: 'Back to the drill' }).click();
  await expect(page.getByRole('checkbox', { name: /Data types Not started/ })).toBeChecked();
});
