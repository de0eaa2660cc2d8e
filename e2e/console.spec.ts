import type { Locator } from '@playwright/test';
import { expect, test } from './page';

test.beforeEach(({ workbench }) => workbench.openSandbox());

function paste(input: Locator, text: string) {
  return input.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

test('replies look as they do in redis-cli, and the prompt shows the database', async ({ workbench }) => {
  await workbench.type('SELECT 3', 'SET a "x y"', 'MGET a b', 'INCR a', 'GET "a');
  await expect(workbench.log).toContainText('Invalid argument(s)');
  await expect(workbench.log).toContainText('127.0.0.1:6379[3]> MGET a b');
  expect(await workbench.log.locator('samp').allTextContents()).toEqual([
    'OK',
    'OK',
    '1) "x y"\n2) (nil)',
    '(error) ERR value is not an integer or out of range',
  ]);
});

test('the arrows go through the history and back to the draft', async ({ workbench }) => {
  const { input } = workbench;
  await workbench.type('ECHO one', 'ECHO two');
  await input.fill('draft');
  for (const [key, line] of [
    ['ArrowUp', 'ECHO two'],
    ['ArrowUp', 'ECHO one'],
    ['ArrowDown', 'ECHO two'],
    ['ArrowDown', 'draft'],
    ['Control+c', ''],
  ]) {
    await input.press(key);
    await expect(input).toHaveValue(line);
  }
});

test('Tab completes commands, keys and options', async ({ workbench }) => {
  const { input } = workbench;
  await workbench.type('MSET user:1 a user:2 b');
  await expect(workbench.log).toContainText('OK');
  for (const [typed, line] of [
    ['gete', 'getex '],
    ['us', 'getex user:1'],
    ['', 'getex user:2'],
    [' pe', 'getex user:2 persist '],
  ]) {
    await input.pressSequentially(typed);
    await input.press('Tab');
    await expect(input).toHaveValue(line);
  }
});

test('Tab never traps the keyboard', async ({ workbench }) => {
  for (const [line, ...keys] of [
    ['', 'Tab'],
    ['GET a ', 'Tab'],
    ['s', 'Shift+Tab'],
    ['s', 'Tab', 'Escape', 'Tab'],
  ]) {
    await workbench.input.fill(line);
    for (const key of keys) await workbench.input.press(key);
    await expect(workbench.input).not.toBeFocused();
  }
});

test('a hint and a summary follow what is typed', async ({ workbench, page }) => {
  await workbench.input.fill('SCAN 0 COUNT 5 ');
  await expect(page.getByTestId('hint')).toHaveText('[MATCH pattern] [TYPE type]');
  await expect(workbench.input).toHaveAccessibleDescription(/Walks the keyspace.*O\(1\) a call/);
});

test('help describes commands and groups, and clearing keeps the data', async ({ workbench }) => {
  await workbench.type('SET a kept', 'help zrank', 'help @hash');
  await expect(workbench.log).toContainText('O(log N)');
  await expect(workbench.log).toContainText('HSET key field value [field value ...]');
  await workbench.input.press('Control+l');
  await expect(workbench.log).toHaveText('');
  await workbench.type('GET a');
  await expect(workbench.log).toContainText('"kept"');
  await workbench.type('clear');
  await expect(workbench.log).toHaveText('');
});

test('a pasted transcript runs line by line, and an oversized paste not at all', async ({
  workbench,
  page,
}) => {
  await paste(workbench.input, 'INCR n\n'.repeat(1001));
  await expect(page.getByRole('alert').filter({ hasText: 'Nothing was run' })).toBeVisible();
  await paste(workbench.input, 'redis> INCR n\r\n(integer) 41\r\nredis> INCR n\r\n(integer) 42');
  await expect(workbench.log.locator('samp')).toHaveText(['(integer) 1', '(integer) 2']);
});

test('Enter during IME composition does not submit', async ({ workbench, page }) => {
  await workbench.input.fill('ECHO ');
  const browser = await page.context().newCDPSession(page);
  await browser.send('Input.imeSetComposition', { text: 'ni', selectionStart: 2, selectionEnd: 2 });
  await browser.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', code: 'Enter' });
  await browser.send('Input.insertText', { text: '你' });
  await expect(workbench.input).toHaveValue('ECHO 你');
  await workbench.input.press('Enter');
  await expect(workbench.log.locator('samp')).toHaveText(['"你"']);
});

test('Chinese is readable, with its bytes one click away, and markup is only text', async ({ workbench }) => {
  await workbench.type('ECHO 你', 'ECHO "<img src=x>"');
  await expect(workbench.log.locator('samp')).toHaveText(['"你"', '"<img src=x>"']);
  await workbench.button('show bytes').click();
  await expect(workbench.log.locator('samp').first()).toHaveText('"\\xe4\\xbd\\xa0"');
});

test('a huge reply is cut short and says so, with the end in view', async ({ workbench }) => {
  await workbench.type('DEBUG POPULATE 20000', 'KEYS *', 'SETRANGE big 999999 x', 'GET big');
  await expect(workbench.log).toContainText('19,000 more elements');
  await expect(workbench.log.getByText('967,232 more bytes')).toBeInViewport();
});

test('a command of a later Redis gets the real error and a note', async ({ workbench }) => {
  await workbench.type('HEXPIRE h 1 FIELDS 1 f');
  await expect(workbench.log).toContainText("(error) ERR unknown command 'HEXPIRE'");
  await expect(workbench.log).toContainText('HEXPIRE arrived in Redis 7.4');
});

test('Ctrl+R finds earlier commands, newest first, and Esc brings the line back', async ({ workbench }) => {
  await workbench.type('ECHO first', 'PING', 'ECHO second');
  await workbench.input.press('Control+r');
  await workbench.input.pressSequentially('ech');
  await expect(workbench.button('ECHO second').last()).toBeVisible();
  await workbench.input.press('Control+r');
  await workbench.input.press('Enter');
  await expect(workbench.log.locator('samp')).toHaveText(['"first"', 'PONG', '"second"', '"first"']);
  await workbench.input.fill('GET');
  await workbench.input.press('Control+r');
  await workbench.input.pressSequentially('xyz');
  await workbench.input.press('Escape');
  await expect(workbench.input).toHaveValue('GET');
});

test('a doubtful line waits: one click fixes it, and a second Enter sends it as it is', async ({
  workbench,
}) => {
  await workbench.type('ECHO\u3000“a b” // note');
  await expect(workbench.input).toHaveAccessibleDescription(/full-width.*Curly quotes.*trailing comments/);
  await workbench.button('Fix and run').click();
  await workbench.type('ECHO “a”');
  await workbench.input.press('Enter');
  await expect(workbench.log.locator('samp')).toHaveText(['"a b"', '"“a”"']);
});
