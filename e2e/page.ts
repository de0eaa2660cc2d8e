import { test as base, expect, type Locator, type Page } from '@playwright/test';

/** The parts of the page, found as a learner or a screen reader finds them. */
export class Workbench {
  readonly input: Locator;
  readonly log: Locator;
  readonly stage: Locator;
  readonly sentence: Locator;
  readonly timeline: Locator;
  readonly clock: Locator;

  constructor(private readonly page: Page) {
    this.input = page.getByRole('textbox', { name: /^(Command|命令)$/ });
    this.log = page.getByRole('log');
    this.stage = page.getByRole('tabpanel');
    this.sentence = this.stage.getByRole('status').first();
    this.timeline = page.getByRole('region', { name: /^(Timeline|时间线)$/ });
    this.clock = page.getByRole('timer');
  }

  /** An empty sandbox with its clock paused, so that cron does nothing unasked. */
  async openSandbox(): Promise<void> {
    await this.page.goto('#/sandbox');
    await this.button(/^(Pause the clock|暂停时钟)$/).click();
  }

  /** Types each line into the console and presses Enter. */
  async type(...lines: string[]): Promise<void> {
    for (const line of lines) {
      await this.input.fill(line);
      await this.input.press('Enter');
    }
  }

  /** Types a line and waits for its own reply, however many commands are queued before it. */
  async run(line: string): Promise<void> {
    await this.type(line);
    const exchanges = this.log.locator('[data-kind=input], [data-kind=reply]');
    await expect.poll(async () => (await exchanges.allTextContents()).at(-2)?.endsWith(line)).toBe(true);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  tab(name: string): Locator {
    return this.page.getByRole('tab', { name, exact: true });
  }
}

/** A test that uses `workbench` also fails on any uncaught error in the page, and on a breach of its security policy. */
export const test = base.extend<{ workbench: Workbench }>({
  workbench: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) errors.push(new Error(message.text()));
    });
    await use(new Workbench(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
