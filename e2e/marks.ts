import type { Locator } from '@playwright/test';
import { expect, type Workbench } from './page';

/** The first words of each mark of this part, narrowed by a selector such as `[data-meaning=new]`. */
export function marks({ stage }: Workbench, part: string, filter = ''): Locator {
  return stage.locator(`[data-part=${part}]${filter} > text:first-of-type`);
}

export async function fillKeys({ stage }: Workbench, count: number, ttlSeconds?: number): Promise<void> {
  const page = stage.page();
  await page.locator('[name=keys]').fill(String(count));
  await page.locator('[name=ttl]').fill(String(ttlSeconds ?? ''));
  await page.locator('[value=fill]').click();
}

/** Stops the playback, and steps through the timeline to the first frame whose sentence matches. */
export async function stepTo(workbench: Workbench, sentence: RegExp): Promise<void> {
  const back = workbench.button(/^(Previous frame|上一帧)$/);
  const next = workbench.button(/^(Next frame|下一帧)$/);
  const counter = workbench.stage.getByText(/^\d+ \/ \d+$/).first();
  await expect(counter).toBeVisible();
  await expect(async () => {
    await workbench.button(/^(Pause|暂停)$/).evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
    if (!(await counter.innerText()).startsWith('1 /')) await back.click();
    await expect(counter).toHaveText(/^1 \//, { timeout: 100 });
  }).toPass({ intervals: [0] });
  await expect(async () => {
    if (!sentence.test(await workbench.sentence.innerText())) await next.click();
    await expect(workbench.sentence).toHaveText(sentence, { timeout: 100 });
  }).toPass({ intervals: [0] });
}
