import { expect, test } from './page';

test('search finds a lesson by its name in either language', async ({ page, workbench }) => {
  await page.goto('#/learn');
  const first = page.getByRole('heading', { level: 3 }).first().getByRole('link');
  for (const switchTo of ['中文', 'English']) {
    for (const query of ['跳表', 'skiplist']) {
      await page.getByRole('searchbox').fill('<img src=x>');
      await expect(first).toHaveCount(0);
      await page.getByRole('searchbox').fill(query);
      await expect(first).toHaveAttribute('href', '#/learn/skiplist/1');
    }
    await workbench.button(switchTo).click();
  }
});

test('a study path is remembered, and sets the lesson that comes next', async ({ page, workbench }) => {
  await page.goto('#/learn');
  await workbench.button('Seven days').click();
  await page.reload();
  await expect(page.getByRole('heading', { name: /^Day \d$/ })).toHaveCount(7);
  await workbench.button('Two hours').click();
  const second = await page.getByRole('heading', { level: 3 }).nth(1).innerText();
  await page.getByRole('link', { name: 'The 30-second answer' }).first().click();
  await expect(page.getByRole('link', { name: `Next: ${second}` })).toBeVisible();
});

test('the course resumes in the lesson that was last worked on', async ({ page }) => {
  await page.addInitScript(() =>
    localStorage.setItem('rehash.progress', '["hash-table/lookup","skiplist/small"]'),
  );
  await page.goto('#/learn');
  await expect(page.getByRole('link', { name: /^Continue/ })).toHaveAttribute('href', '#/learn/skiplist/2');
});

test('the revision sheet holds every lesson, and prints dark on white over several pages', async ({
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('#/learn');
  await expect(page.getByRole('searchbox')).toBeVisible();
  const lessons = await page.getByRole('heading', { level: 3 }).count();
  await page.getByRole('link', { name: 'Revision sheet' }).click();
  await expect(page.getByRole('article')).toHaveCount(lessons);
  const followUp = page.getByRole('heading', { name: 'Why not a red-black tree?' });
  await expect(followUp).toBeVisible();
  await page.getByRole('checkbox', { name: 'Follow-up questions' }).uncheck();
  await expect(followUp).toHaveCount(0);

  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('button')).toHaveCount(0);
  await expect(page.locator('body')).toHaveCSS('color', 'rgb(26, 31, 43)');
  const pdf = (await page.pdf()).toString('latin1');
  expect(pdf.match(/\/Type \/Page\b/g)!.length).toBeGreaterThan(2);
});
