import type { Locator } from '@playwright/test';
import { expect, type Workbench } from './page';

export function shape({ stage }: Workbench, id: string): Locator {
  return stage.locator(`[data-id="${id}"]`);
}

/** Runs the line and stops on the last of its frames. */
export async function showLastFrameOf(workbench: Workbench, line: string): Promise<void> {
  await workbench.run(line);
  await workbench.input.press('End');
  await expect(workbench.stage.getByText('Now', { exact: true })).toBeVisible();
  await workbench.input.press('ArrowLeft');
}

export function overlappingLabels({ stage }: Workbench): Promise<string[]> {
  return stage.locator('svg text').evaluateAll((elements) => {
    const labels = elements
      .filter((element) => element.textContent.trim() !== '')
      .map((element) => ({ text: element.textContent, box: element.getBoundingClientRect() }));
    // A line's box is taller than its letters.
    const meet = (a: DOMRect, b: DOMRect): boolean =>
      a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    return labels.flatMap((a, index) =>
      labels
        .slice(index + 1)
        .filter((b) => meet(a.box, b.box))
        .map((b) => `${a.text} and ${b.text}`),
    );
  });
}
