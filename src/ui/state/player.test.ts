import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { WEIGHT } from '../views/definition';
import { HISTORY_LIMITS } from './history';
import { FRAME_MS, Player } from './player';

// Stand-in views, whose events are named after their weights.
vi.mock('../views/lookup', () => ({
  viewNamed: (name) => ({ weight: (frame) => WEIGHT[frame.event.kind], changesWithTime: name === 'expiry' }),
}));

let player;
let lastId = 0;

beforeEach(() => {
  vi.useFakeTimers();
  player = new Player(async () => ({ subject: { kind: 'keyspace', db: 0 }, picture: {} }));
});
afterEach(() => vi.useRealTimers());

/** Each frame is written "view weight [subject]". */
function step(cause, ...frames) {
  return {
    id: ++lastId,
    cause: { kind: cause },
    opened: [],
    frames: frames.map((frame) => {
      const [view, kind, subject = 'keyspace'] = frame.split(' ');
      return { view, event: { kind }, subject: { kind: subject, db: 0 }, picture: {} };
    }),
  };
}

async function shownAfter(ms = 0) {
  await vi.advanceTimersByTimeAsync(ms);
  const { view, event } = player.store.getState().scene;
  return `${view} ${event?.kind ?? 'live'}`;
}

test('the stage follows a command to its most telling view', async () => {
  player.present([step('command', 'dict lookup', 'eviction eviction', 'dict reshape')]);
  expect(await shownAfter()).toBe('eviction eviction');
});

test('it plays the frames of one subject in order, and rests on the last', async () => {
  player.present([step('command', 'dict lookup', 'dict write expires', 'dict reshape')]);
  expect(await shownAfter()).toBe('dict lookup');
  expect(await shownAfter(FRAME_MS)).toBe('dict reshape');
  expect(await shownAfter(60_000)).toBe('dict reshape');
  expect(player.store.getState().mode).toBe('resting');
});

test('a workload ends on the present', async () => {
  player.present([step('workload', 'dict reshape')]);
  expect(await shownAfter(60_000)).toBe('dict live');
});

test('a new command takes the stage at once', async () => {
  player.present([step('command', 'dict lookup', 'dict write')]);
  player.present([step('command', 'scan purpose')]);
  expect(await shownAfter()).toBe('scan purpose');
});

test('a view chosen by hand outlasts a lookup, but not an eviction', async () => {
  player.selectView('expiry');
  player.present([step('command', 'dict lookup')]);
  expect(await shownAfter()).toBe('expiry live');
  player.present([step('command', 'eviction eviction')]);
  expect(await shownAfter()).toBe('eviction eviction');
});

test('a pinned view shows the present when a step has nothing for it', async () => {
  player.reset({ view: 'scan', pinned: true });
  player.present([step('command', 'eviction eviction')]);
  expect(await shownAfter()).toBe('scan live');
});

test('cron waits for the command, and never changes the view', async () => {
  player.present([step('command', 'dict reshape')]);
  player.clockAdvanced([step('cron', 'expiry expiry'), step('cron', 'dict rehashStep', 'expiry expiry')]);
  expect(await shownAfter()).toBe('dict reshape');
  expect(await shownAfter(FRAME_MS * 2)).toBe('dict rehashStep');
  await shownAfter(60_000);
  player.clockAdvanced([step('cron', 'expiry expiry')]);
  expect(await shownAfter()).toBe('dict rehashStep');
});

test('a paused stage holds still, and its step outlives a flood of cron steps', async () => {
  const watched = step('cron', 'dict reshape');
  const typed = step('command', 'dict lookup');
  player.present([typed, watched]);
  player.togglePlay();
  for (let tick = 0; tick < 1000; tick++) player.clockAdvanced([step('cron', 'dict rehashStep')]);
  expect(await shownAfter(60_000)).toBe('dict reshape');
  const { steps } = player.store.getState();
  expect(steps.slice(0, 2)).toEqual([typed, watched]);
  expect(steps).toHaveLength(HISTORY_LIMITS.cronSteps + 2);
});

test('the timeline keeps a bounded number of steps and frames', () => {
  for (let count = 0; count < 500; count++) player.record([step('command')]);
  expect(player.store.getState().steps).toHaveLength(HISTORY_LIMITS.steps);
  for (let count = 0; count < 100; count++)
    player.record([step('command', ...Array(100).fill('dict lookup'))]);
  expect(player.store.getState().steps).toHaveLength(HISTORY_LIMITS.frames / 100);
});

test('back and next walk across steps and views, and end at the present', async () => {
  player.record([
    step('command', 'dict lookup', 'dict write'),
    step('command'),
    step('command', 'scan purpose'),
  ]);
  const seen = [];
  for (const move of ['back', 'back', 'back', 'back', 'next', 'next', 'next']) {
    player[move]();
    seen.push(await shownAfter());
  }
  expect(seen).toEqual([
    'scan purpose',
    'dict write',
    'dict lookup',
    'dict lookup',
    'dict write',
    'scan purpose',
    'scan live',
  ]);
});

test('a live picture that arrives late does not replace a frame', async () => {
  player.skipToPresent();
  player.present([step('command', 'dict write')]);
  expect(await shownAfter()).toBe('dict write');
});

test('a view that changes with time returns to the present while the clock runs', async () => {
  player.present([step('command', 'expiry purpose')]);
  await shownAfter(60_000);
  player.clockAdvanced([]);
  expect(await shownAfter()).toBe('expiry live');
});

test('a link to a step that has left the timeline opens its view in the present', async () => {
  player.openFrame(-1, 0, 'scan');
  expect(await shownAfter()).toBe('scan live');
});
