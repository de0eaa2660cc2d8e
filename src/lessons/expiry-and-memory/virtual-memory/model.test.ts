import { expect, test } from 'vitest';
import { BLOCKING, COLD_CLIENT, RUN_MS, runSwapModel, SSD_MS, VALUES } from './model';

const readsOf = ({ requests }) => requests.flatMap(({ read }) => read ?? []);

function answeredDuringRead(run) {
  const reads = readsOf(run);
  return run.requests.filter(({ answeredAt }) =>
    reads.some(({ from, to }) => from < answeredAt && answeredAt < to),
  );
}

test('with every value in memory the disk is idle, and threads change nothing', () => {
  const run = runSwapModel({ ...BLOCKING, resident: VALUES });
  expect(readsOf(run)).toEqual([]);
  expect(run.hot.longestWaitMs).toBeLessThan(0.01);
  expect(runSwapModel({ ...BLOCKING, resident: VALUES, isThreaded: true })).toEqual(run);
});

test('nobody is answered during a read, unless a thread does the reading', () => {
  expect(answeredDuringRead(runSwapModel(BLOCKING))).toEqual([]);
  const threaded = runSwapModel({ ...BLOCKING, isThreaded: true });
  expect(answeredDuringRead(threaded).length).toBeGreaterThan(100);
  expect(threaded.requests.filter(({ client, read }) => read && client !== COLD_CLIENT)).toEqual([]);
});

test('the disk reads one value at a time, and is never idle once the hot values do not fit', () => {
  const reads = readsOf(runSwapModel({ ...BLOCKING, isThreaded: true, resident: 10 }));
  expect(reads.filter((read, index) => index > 0 && read.from < reads[index - 1].to)).toEqual([]);
  expect(reads.length * BLOCKING.diskMs).toBeGreaterThan(0.98 * RUN_MS);
});

test('a faster disk shortens the stall', () => {
  expect(runSwapModel({ ...BLOCKING, diskMs: SSD_MS }).hot.longestWaitMs).toBeLessThan(2 * SSD_MS);
});
