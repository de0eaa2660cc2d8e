import type { HyperLogLogEvent, HyperLogLogPicture } from '../../../../engine/frames/readings';
import { formatNumber } from '../../../i18n/format';
import type { Size } from '../../definition';
import { keyLabel } from '../../kit/labels';
import {
  type Box,
  clamp,
  type Drawing,
  LABEL_FONT,
  mergeShapes,
  type Shapes,
  textWidth,
} from '../diagram/shapes';
import { layOutHistogram, layOutOverview } from './charts';
import type { Words } from './words';

type Observation = Extract<HyperLogLogEvent, { kind: 'observe' }>;

const HASH_BITS = 64;
const NARROWEST_BIT = 11;
const HASH_HEIGHT = 84;
const REGISTER_WIDTH = 34;
const REGISTERS_HEIGHT = 92;
const CHART_GAP = 32;
const WIDTH_FOR_TWO_CHARTS = 700;

/** The hash's bits, lowest on the right, with an arrow from those that pick the register to `targetX`. */
function layOutHash(
  event: Observation,
  indexBits: number,
  width: number,
  targetX: number,
  words: Words,
): Shapes {
  const { hash, rank, register, element } = event;
  const count = Math.min(HASH_BITS, Math.floor(width / NARROWEST_BIT));
  const side = width / count;
  const leftOf = (bit: number): number => width - (bit + 1) * side;
  const boxes = Array.from({ length: count }, (_, bit): Box => ({
    id: `hash ${bit}`,
    x: leftOf(bit),
    y: 18,
    width: side - 1,
    height: 22,
    fontSize: LABEL_FONT,
    text: String(((bit < 32 ? hash.low : hash.high) >>> (bit % 32)) & 1),
    meaning: bit < indexBits ? 'examined' : bit < indexBits + rank ? 'moving' : undefined,
  }));
  const edge = leftOf(indexBits - 1);
  const middle = (edge + width) / 2;
  return {
    boxes,
    labels: [
      { id: 'hash', x: width, y: 8, anchor: 'end', text: words.hash(keyLabel(element, 16)) },
      {
        id: 'picked',
        x: middle,
        y: 51,
        strong: true,
        meaning: 'examined',
        text: words.register(formatNumber(register)),
      },
      {
        id: 'run',
        x: edge - 2,
        y: 51,
        strong: true,
        meaning: 'moving',
        anchor: 'end',
        text: words.rank(rank - 1),
      },
    ],
    lines: [
      { id: 'pick down', x: middle, y: 60, dx: 0, dy: 8, meaning: 'examined' },
      { id: 'pick across', x: middle, y: 68, dx: targetX - middle, dy: 0, meaning: 'examined' },
      { id: 'pick', x: targetX, y: 68, dx: 0, dy: HASH_HEIGHT - 71, arrow: true, meaning: 'examined' },
    ],
  };
}

/** The registers around `position`, and below them the opcodes or the packed bits that store them. */
function layOutRegisters(
  picture: HyperLogLogPicture,
  event: Observation | null,
  width: number,
  y: number,
  words: Words,
): Shapes {
  const { start, registers, runs } = picture;
  const count = Math.min(Math.floor(width / REGISTER_WIDTH), registers.length);
  const side = width / count;
  const first = clamp(picture.position - 1 - Math.floor(count / 2), start, start + registers.length - count);
  const span = (from: number, to: number): Pick<Box, 'x' | 'width'> => ({
    x: (from - first) * side,
    width: (to - from) * side - 2,
  });

  const boxes = registers.slice(first - start, first - start + count).map((rank, index): Box => {
    const register = first + index;
    const fate = register !== event?.register ? null : event.rank > event.former ? 'new' : 'examined';
    return {
      id: `register ${register}`,
      ...span(register, register + 1),
      y,
      height: 30,
      text: String(rank),
      meaning: fate ?? (rank > 0 ? 'rest' : undefined),
      tip: words.register(formatNumber(register)),
    };
  });
  const storage = { y: y + 34, height: 20, fontSize: LABEL_FONT };
  if (runs === null)
    boxes.push({ id: 'packed', ...span(first, first + count), ...storage, text: words.packed });
  for (const run of runs ?? []) {
    const place = span(Math.max(run.first, first), Math.min(run.first + run.length, first + count));
    if (place.width <= 0) continue;
    const length = formatNumber(run.length);
    boxes.push({
      id: `run ${run.first}`,
      ...place,
      ...storage,
      text: [`${run.opcode} × ${length}`, run.opcode].find((text) => textWidth(text) < place.width - 2),
      look: run.value === 0 ? 'spare' : undefined,
      tip: words.runTip(run.opcode, length, run.value),
    });
  }
  const end = { y: y + 64 };
  return {
    boxes,
    lines: [],
    labels: [
      { id: 'first', ...end, x: 0, anchor: 'start', text: words.register(formatNumber(first)) },
      { id: 'last', ...end, x: width - 2, anchor: 'end', text: formatNumber(first + count - 1) },
    ],
  };
}

export function layOutHyperLogLog(
  picture: HyperLogLogPicture,
  event: Observation | null,
  size: Size,
  words: Words,
): Drawing {
  const { width } = size;
  const top = event === null ? 6 : HASH_HEIGHT;
  const registers = layOutRegisters(picture, event, width, top, words);
  const target = registers.boxes.find(({ id }) => id === `register ${event?.register}`);
  const hash =
    event && target ? layOutHash(event, picture.indexBits, width, target.x + target.width / 2, words) : {};

  const y = top + REGISTERS_HEIGHT;
  const height = clamp(size.height - y - 4, 70, 170);
  const split = width < WIDTH_FOR_TWO_CHARTS ? width : Math.round(width * 0.62);
  const overview = layOutOverview(picture, { x: 0, y, width: split, height }, words);
  const x = split + CHART_GAP;
  const histogram = x < width ? layOutHistogram(picture, { x, y, width: width - x, height }, words) : {};
  return { ...mergeShapes(hash, registers, overview, histogram), width, height: y + height };
}
