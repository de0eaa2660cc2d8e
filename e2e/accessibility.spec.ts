import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './page';

const ROUTES = {
  '': /Command/,
  '#/learn': /Data types/,
  '#/learn/incremental-rehash': /Command/,
  '#/learn/incremental-rehash/7': /interview/i,
  '#/learn/watch/2': /Client 2/,
  '#/drill': /mock interview/i,
  '#/revision': /Data types/,
  '#/reference': /APPEND/,
  '#/reference/set': /KEEPTTL/,
  '#/share/damaged': /link/i,
  '#/nowhere': /no such page/,
};

async function violationsIn(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(`in the ${colorScheme} theme`, () => {
    // Text that is fading in has no contrast to measure yet.
    test.use({ colorScheme, contextOptions: { reducedMotion: 'reduce' } });

    for (const [route, content] of Object.entries(ROUTES)) {
      test(`axe finds no violation at ${route || 'home'}`, async ({ page }) => {
        await page.goto(route);
        await expect.poll(() => page.getByRole('main').ariaSnapshot()).toMatch(content);
        expect(await violationsIn(page)).toEqual([]);
      });
    }

    test('axe finds no violation in any tab of the sandbox', async ({ page, workbench }) => {
      test.slow();
      await workbench.openSandbox();
      await workbench.type('SET name Ana EX 100', 'ZADD board 1 a 2 b');
      await workbench.run('SCAN 0');
      for (const tab of await page.getByRole('tablist', { name: 'Views' }).getByRole('tab').all()) {
        await tab.click();
        await expect(workbench.stage).not.toBeEmpty();
        expect.soft(await violationsIn(page), await tab.innerText()).toEqual([]);
      }
    });
  });
}
