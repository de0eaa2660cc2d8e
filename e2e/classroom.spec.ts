import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expect, test } from './page';

test.use({ viewport: { width: 1280, height: 720 } });

async function exported(page: Page, format: string): Promise<Buffer> {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export this picture' }).click();
  await page.getByRole('button', { name: format, exact: true }).click();
  return readFile(await (await download).path());
}

test('a presentation enlarges the stage, and a clicker steps through frames', async ({ workbench, page }) => {
  await workbench.openSandbox();
  await workbench.type('MSET a 1 b 2 c 3 d 4 e 5');
  await workbench.button('Pause').click();
  const ordinary = (await workbench.stage.boundingBox())!;
  await workbench.button('Present to a class').click();
  await expect(page.getByRole('banner')).toBeHidden();
  expect((await workbench.stage.boundingBox())!.height).toBeGreaterThan(ordinary.height * 1.2);

  const first = (await workbench.sentence.textContent())!;
  for (const [forward, back] of [
    ['PageDown', 'PageUp'],
    ['ArrowRight', 'ArrowLeft'],
  ]) {
    await page.keyboard.press(forward);
    await expect(workbench.sentence).not.toHaveText(first);
    await page.keyboard.press(back);
    await expect(workbench.sentence).toHaveText(first);
  }
  await page.keyboard.press('Escape');
  await expect(page.getByRole('banner')).toBeVisible();
});

test('a clicker alone runs a lesson’s commands and goes on to its next step', async ({ workbench, page }) => {
  await page.goto('#/learn/strings/1');
  await workbench.button('Present to a class').click();
  const pressUntil = (key: string, check: () => Promise<void>): Promise<void> =>
    expect(async () => {
      await page.keyboard.press(key);
      await check();
    }).toPass({ intervals: [50] });
  await pressUntil('PageDown', () => expect(workbench.log).toContainText('OK', { timeout: 100 }));
  await pressUntil('PageDown', () => expect(page).toHaveURL(/strings\/2$/, { timeout: 100 }));
  await pressUntil('PageUp', () => expect(page).toHaveURL(/strings\/1$/, { timeout: 100 }));
});

test('a view exports as plain SVG with its sentence, and as PNG', async ({ workbench, page }) => {
  await workbench.openSandbox();
  await workbench.type('MSET <b>&x 1 other 2');
  await workbench.button('Skip to now').click();
  await workbench.tab('Hash table').click();
  await expect(workbench.stage).toContainText('<b>&x');
  await expect(workbench.stage.getByText('Now', { exact: true })).toBeVisible();
  const sentence = (await workbench.sentence.textContent())!;

  const svg = (await exported(page, 'SVG')).toString();
  expect(svg).not.toMatch(/foreignObject|class=|var\(/);
  const text = await page.evaluate(
    (source) => new DOMParser().parseFromString(source, 'image/svg+xml').documentElement.textContent,
    svg,
  );
  expect(text.replace(/\s/g, '')).toContain(sentence.replace(/\s/g, ''));
  expect(text).toContain('<b>&x');

  const png = await exported(page, 'PNG');
  expect(png.toString('latin1', 1, 4)).toBe('PNG');
  expect(png.readUInt32BE(16)).toBe(2 * Number(/<svg[^>]* width="(\d+)"/.exec(svg)![1]));
});
