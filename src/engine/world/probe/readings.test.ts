import { describe, expect, it } from 'vitest';
import { World } from '../world';

const PLACES = 'GEOADD k 2.2945 48.8584 tower 2.3376 48.8606 louvre 2.3499 48.853 cathedral 116.4 39.9 far';

/** Runs the lines, and returns the Value view's frames of the last. */
function framesOf(...lines: string[]) {
  const world = new World({ seed: 1 });
  const outcome = lines.map((line) => world.perform({ kind: 'command', argv: line.split(' ') })).at(-1)!;
  return outcome.steps.flatMap(({ frames }) => frames).filter((frame) => frame.view === 'value');
}

describe('the picture of a key', () => {
  it.each([
    [['SETBIT k 7 1'], 'bitmap'],
    [['SETBIT k 7 1', 'GET k'], 'string'],
    [['SETBIT k 7 1', 'TYPE k'], 'bitmap'],
    [['PFADD k a', 'PFDEBUG ENCODING k'], 'hyperloglog'],
    [[PLACES, 'ZCARD k'], 'listpack'],
    [[PLACES, 'ZCARD k', 'GEOPOS k'], 'geo'],
  ])('after %j is a %s', (lines, kind) => {
    expect(framesOf(...lines).at(-1)?.picture.kind).toBe(kind);
  });
});

it('shows an element in the register that its hash picked, and the change to dense', () => {
  const frames = framesOf('CONFIG SET hll-sparse-max-bytes 22', 'PFADD k a b');
  expect(frames.map(({ event }) => event.kind)).toEqual(['observe', 'promote', 'observe']);
  const [{ event, picture }, promotion] = frames;
  if (event.kind !== 'observe' || picture.kind !== 'hyperloglog') expect.unreachable();
  expect(picture.registers[event.register - picture.start]).toBe(event.rank);
  expect(picture.runs?.map(({ opcode }) => opcode)).toEqual(['XZERO', 'VAL', 'XZERO']);
  expect(promotion.picture).toMatchObject({ runs: null, length: 12_304 });
});

it('builds a score two bits at a time', () => {
  const events = framesOf('GEOADD k 116.4 39.9 a').flatMap(({ event }) =>
    event.kind === 'halve' ? [event] : [],
  );
  const { bits, score } = events.at(-1)!;
  expect(parseInt(bits, 2)).toBe(score);
  expect(events.map((event) => event.bits)).toEqual(
    [2, 4, 6, 8, 10, 12, 52].map((end) => bits.slice(0, end)),
  );
});

it('tells kept from rejected and unvisited members, with no skiplist frames in between', () => {
  const frames = framesOf(
    'CONFIG SET zset-max-listpack-entries 0',
    PLACES,
    'GEOSEARCH k FROMMEMBER louvre BYRADIUS 3 km',
  );
  expect([...new Set(frames.map(({ event }) => event.kind))]).toEqual(['cover', 'sweep', 'gather']);
  const { picture } = frames.at(-1)!;
  if (picture.kind !== 'geo') expect.unreachable();
  expect(Object.fromEntries(picture.points.map(({ member, state }) => [member, state]))).toEqual({
    tower: 'rejected',
    louvre: 'kept',
    cathedral: 'kept',
    far: 'rest',
  });
});
