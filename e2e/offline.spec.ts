import { once } from 'node:events';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { expect, test } from './page';

test.use({ serviceWorkers: 'allow' });

/** A static host with a copy of the site in a sub-folder. */
async function host(root) {
  const folder = join(root, 'some', 'folder');
  await cp('dist', folder, { recursive: true });
  const server = createServer(sirv(root, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  return { folder, stop, address: `http://127.0.0.1:${server.address().port}/some/folder/` };
}

function isKept(page) {
  return expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), { timeout: 45_000 })
    .toBe('activated');
}

test('after one visit to a sub-path, all of it works with the host gone', async ({
  page,
  workbench,
}, info) => {
  const { address, stop } = await host(info.outputPath());
  const origins = new Set();
  page.context().on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto(address);
  await isKept(page);
  stop();

  // The worker of this first visit began before the service worker did.
  await workbench.run('EVAL "return 6 * 7" 0');
  await expect(workbench.log).toContainText('(integer) 42');

  await page.goto(`${address}#/sandbox`);
  await page.reload();
  await workbench.run('EVAL "return 7 * 7" 0');
  await expect(workbench.log).toContainText('(integer) 49');
  await workbench.button('Editor').click();
  await expect(page.locator('.monaco-editor .view-lines')).toBeVisible();
  await page.goto(`${address}#/learn/skiplist`);
  await expect(page.getByRole('heading', { level: 1 })).toContainText(/skip ?list/i);
  expect([...origins]).toEqual([new URL(address).origin]);
});

test('a new release waits for the open page, and then finds its work', async ({ page, workbench }, info) => {
  const { address, folder, stop } = await host(info.outputPath());
  await page.goto(`${address}#/sandbox`);
  await isKept(page);
  await workbench.run('SET work kept');
  await workbench.input.fill('GET half-typed');

  const edit = async (name, change) =>
    writeFile(join(folder, name), change(await readFile(join(folder, name), 'utf8')));
  await edit('index.html', (html) => html.replace('<body>', '<body data-release="next">'));
  await edit('sw.js', (code) => code.replace(/(url:"index.html",revision:")/, '$1next'));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state))
    .toBe('installed');
  await expect(workbench.input).toHaveValue('GET half-typed');
  await expect(page.locator('body')).not.toHaveAttribute('data-release');

  await expect(async () => {
    await page.goto('about:blank');
    await page.goto(`${address}#/sandbox`);
    await expect(page.locator('body')).toHaveAttribute('data-release', 'next', { timeout: 500 });
  }).toPass();
  await workbench.run('GET work');
  await expect(workbench.log).toContainText('"kept"');
  stop();
});

test('the page refuses an inline script', async ({ page }) => {
  await page.goto('');
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    return 'ran' in window;
  });
  expect(ran).toBe(false);
});
