import { describe, expect, it } from 'vitest';
import { bytesFromText } from '../../../engine/base/bytes';
import type { Frame } from '../../../engine/frames/frame';
import type { Action } from '../../../engine/world/action';
import { World } from '../../../engine/world/world';
import { layOutEviction } from '../eviction/layout';
import { verdictOn } from '../eviction/policy';
import { layOutExpiry } from '../expiry/layout';
import { packLanes } from '../expiry/time-scale';
import { command } from '../kit/world';
import { type Scene, withUniqueIds } from './mark';
import { faultsIn } from './scene-faults';

const LAPTOP = { width: 1000, height: 400 };
const SIZES = [LAPTOP, { width: 880, height: 260 }, { width: 650, height: 300 }, { width: 370, height: 390 }];
const PREFIXES = ['k', 'a:very:long:prefix:that:goes:on:and:on:', bytesFromText('用户:会话:')];

function framesOf<View extends 'expiry' | 'eviction'>(view: View, actions: Action[]) {
  const world = new World({ seed: 1 });
  const frames = actions.flatMap((action) => world.perform(action).steps.flatMap((step) => step.frames));
  return frames.filter((frame) => frame.view === view) as Frame<View>[];
}

function marksOf(scene: Scene, part: string) {
  return withUniqueIds(scene.keys).filter((mark) => mark.part === part);
}

function expiryFrames(prefix: string, count: number, jitterMs: number) {
  return framesOf('expiry', [
    command('DEBUG SET-ACTIVE-EXPIRE 0'),
    { kind: 'fill', prefix, count, valueBytes: 1, ttlMs: 2000, jitterMs },
    command('SET otp 1 EX 1'),
    { kind: 'advance', ms: 9000 },
    command('GET otp'),
    command('DEBUG SET-ACTIVE-EXPIRE 1'),
    { kind: 'tick' },
  ]);
}

function evictionFrames(policy: string, prefix: string, count: number, gapMs = 1500) {
  return framesOf('eviction', [
    command(`CONFIG SET maxmemory-policy ${policy}`),
    { kind: 'fill', prefix, count, valueBytes: 1000, ttlMs: 9e6, gapMs },
    command(`CONFIG SET maxmemory ${947_504 + count * 700}`),
    command('PING'),
  ]);
}

describe('the expiry scene', () => {
  it.each([
    [12, 0],
    [12, 20_000],
    [12, 3e10],
    [40, 20_000],
    [3000, 20_000],
  ])('keeps its words apart with %i keys spread over %i ms', (count, jitterMs) => {
    const frames = PREFIXES.flatMap((prefix) => expiryFrames(prefix, count, jitterMs).slice(9));
    const faults = SIZES.flatMap((size) =>
      (['en', 'zh'] as const).flatMap((language) =>
        frames.flatMap((frame) => faultsIn(layOutExpiry(size, { ...frame, language }), size.width)),
      ),
    );
    expect(frames.length).toBeGreaterThan(6);
    expect([...new Set(faults)]).toEqual([]);
  });

  it.each(SIZES)('labels a dozen keys, the dead to the left of now, at $width × $height', (size) => {
    const { picture } = expiryFrames('k', 11, 20_000).find(({ event }) => event.kind === 'lazy')!;
    const scene = layOutExpiry(size, { picture, event: null, language: 'en' });
    const now = scene.backdrop.find(({ id }) => id === 'now')!;
    const left = marksOf(scene, 'key').filter((mark) => mark.x + mark.width <= now.x);
    const dead = picture.deadlines.filter(({ at }) => at < picture.now);
    expect(marksOf(scene, 'key')).toHaveLength(12);
    expect(left.map((mark) => mark.words![0].text).sort()).toEqual(dead.map(({ key }) => key).sort());
  });

  it('carries the sampled keys from the axis to the tray', () => {
    const frames = expiryFrames('k', 11, 20_000);
    const [lazy, round] = frames.slice(frames.findIndex(({ event }) => event.kind === 'lazy'));
    const ids = (frame: Frame<'expiry'>, part: string) =>
      marksOf(layOutExpiry(LAPTOP, { ...frame, language: 'en' }), part)
        .map(({ id }) => id)
        .sort();
    expect(ids(round, 'sample')).toHaveLength(11);
    expect(ids(round, 'sample')).toEqual(ids(lazy, 'key'));
  });

  it.each([
    ['PING', 'Each active round'],
    ['DEBUG SET-ACTIVE-EXPIRE 0', 'switched active expiry off'],
    ['DEBUG PAUSE-CRON 1', 'switched active expiry off'],
  ])('says whether active expiry runs after %s', (line, words) => {
    const [frame] = framesOf('expiry', [command(line), command('SET otp 1 EX 1')]);
    expect(layOutExpiry(LAPTOP, { ...frame, language: 'en' }).notes[0].text).toContain(words);
  });

  it('marks the axis in whole seconds past the first minute', () => {
    const [frame] = framesOf('expiry', [command('SET otp 1 EX 100')]);
    const { backdrop } = layOutExpiry(LAPTOP, { ...frame, language: 'en' });
    expect(backdrop.flatMap(({ words = [] }) => words.map(({ text }) => text))).toContain('+90 s');
  });

  it('slides a chip only when every lane is taken at its place', () => {
    expect(packLanes([10, 20, 300], 100, 2, 400)?.map(({ distance }) => distance)).toEqual([10, 20, 300]);
    expect(packLanes([0, 0, 0], 100, 2, 400)?.map(({ distance }) => distance)).toEqual([0, 0, 100]);
    expect(packLanes([0, 0, 0], 100, 2, 150)).toBeNull();
  });
});

describe('the eviction scene', () => {
  it.each(['allkeys-lru', 'volatile-lfu', 'volatile-ttl', 'allkeys-random', 'noeviction'])(
    'keeps its words apart under %s',
    (policy) => {
      const frames = PREFIXES.flatMap((prefix, index) =>
        evictionFrames(policy, prefix, [12, 30, 400][index]).filter(
          (_, number, all) => number < 6 || number > all.length - 6,
        ),
      );
      const faults = SIZES.flatMap((size) =>
        (['en', 'zh'] as const).flatMap((language) =>
          frames.flatMap((frame) => faultsIn(layOutEviction(size, { ...frame, language }), size.width)),
        ),
      );
      expect(frames.length).toBeGreaterThanOrEqual(3);
      expect([...new Set(faults)]).toEqual([]);
    },
  );

  it('carries a key from the sample, through the pool, to the victim’s place', () => {
    const [, sample, pool, evict, evicted] = evictionFrames('allkeys-lru', 'k', 12).map((frame) =>
      layOutEviction(LAPTOP, { ...frame, language: 'en' }),
    );
    const [{ id }] = marksOf(evict, 'victim');
    expect(marksOf(sample, 'sample').map((mark) => mark.id)).toContain(id);
    expect(marksOf(pool, 'pool')[0].id).toBe(id);
    expect(marksOf(evicted, 'victim')[0].id).toBe(id);
  });

  it('blames the clock only for keys that were used in the same second', () => {
    const verdicts = (gapMs: number) =>
      new Set(
        evictionFrames('allkeys-lru', 'k', 100, gapMs).flatMap(({ event, picture }) =>
          event.kind === 'evict' ? [verdictOn(picture, event.victim)] : [],
        ),
      );
    expect(verdicts(0)).toContain('coarse');
    expect(verdicts(0)).not.toContain('unseen');
    expect(verdicts(1500)).toContain('unseen');
    expect(verdicts(1500)).not.toContain('coarse');
  });
});
