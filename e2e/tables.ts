import type { Locator } from '@playwright/test';
import { expect, type Workbench } from './page';

export const EIGHT_KEYS = 'MSET ana 1 bo 2 cy 3 dee 4 eli 5 fay 6 gus 7 hal 8';
export const LONG_KEYS =
  'MSET 用户:1001 1 订单:北京:42 2 session:0123456789abcdef0123456789 3 <img/onerror=x> 4 __proto__ 5';

export const SCREENS = [
  { width: 1440, height: 900, locale: 'en-US' },
  { width: 1280, height: 720, locale: 'zh-CN' },
  { width: 390, height: 844, locale: 'en-US' },
];

/** The labels of the buckets or entries that are drawn, narrowed by a selector such as `[data-meaning=new]`. */
export function drawn({ stage }: Workbench, item: 'bucket' | 'entry' | 'marker', filter = ''): Locator {
  return stage.locator(`[data-item=${item}]${filter} > text:first-of-type`);
}

export async function tick(workbench: Workbench): Promise<void> {
  await workbench.button(/^(Step|单步)$/).click();
}

/** Runs a line, then steps back from its end to the last frame whose sentence matches. */
export async function stopAt(workbench: Workbench, line: string, sentence: string | RegExp): Promise<void> {
  await workbench.run(line);
  await workbench.button(/^(Skip to now|跳到此刻)$/).click();
  await expect(workbench.sentence.locator('..')).toHaveText(/^(Now|此刻)/);
  await expect(async () => {
    await workbench.button(/^(Previous frame|上一帧)$/).click();
    expect(await workbench.sentence.textContent()).toMatch(sentence);
  }).toPass({ intervals: [0], timeout: 20_000 });
}

/** Measures the stage's text as the browser set it: no label may overlap another or be crossed by an arrow. */
export async function expectClearLabels({ stage }: Workbench): Promise<void> {
  const collisions = (): Promise<string[]> =>
    stage.evaluate((root) => {
      const labels = [...root.querySelectorAll('svg text, :scope section code, td, th, li')]
        .filter((element) => element.textContent !== '')
        .map((element) => ({ text: element.textContent, box: element.getBoundingClientRect() }));
      // A line box is taller than its glyphs.
      const slack = 2;
      const found = labels.flatMap(({ text, box: a }, index) =>
        labels
          .slice(index + 1)
          .filter(
            ({ box: b }) =>
              a.left + 0.5 < b.right &&
              b.left + 0.5 < a.right &&
              a.top + slack < b.bottom &&
              b.top + slack < a.bottom,
          )
          .map((other) => `${text} overlaps ${other.text}`),
      );
      for (const path of root.querySelectorAll<SVGPathElement>('[data-item=arrow] path')) {
        for (let length = 0; length < path.getTotalLength(); length += 2) {
          const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM()!);
          const hit = labels.find(
            ({ box }) => x > box.left && x < box.right && y > box.top && y < box.bottom,
          );
          if (hit) found.push(`an arrow crosses ${hit.text}`);
        }
      }
      return labels.length > 8 ? found : ['too few labels'];
    });
  await expect.poll(collisions).toEqual([]);
}
