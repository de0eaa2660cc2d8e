import type { HyperLogLogEvent, HyperLogLogPicture } from '../../../frames/readings';
import { HyperLogLog } from '../../../structures/hyperloglog';
import {
  estimateFrom,
  histogramOf,
  INDEX_BITS,
  REGISTER_COUNT,
} from '../../../structures/hyperloglog-registers';
import { CORRUPTED, decodeRuns } from '../../../structures/hyperloglog-sparse';
import { Sds } from '../../../structures/sds';
import type { StringValue } from '../../../values/string';
import { type Moment, outlineOf, windowStart } from './encoding';

const REGISTERS_SHOWN = 64;
const STRETCHES = 128;
const STRETCH_LENGTH = REGISTER_COUNT / STRETCHES;

function registersOf(hll: HyperLogLog): Uint8Array | null {
  try {
    return hll.registers();
  } catch (error) {
    if (error === CORRUPTED) return null;
    throw error;
  }
}

/** Null if the string is no sound HyperLogLog. With no `wanted` register, it shows the highest. */
export function pictureHyperLogLog(value: StringValue, wanted?: number): HyperLogLogPicture | null {
  const content = value.content instanceof Sds ? value.content : new Sds(value.text);
  const hll = new HyperLogLog({ content });
  const registers = HyperLogLog.recognises(content) ? registersOf(hll) : null;
  if (registers === null) return null;

  const overview = new Array<number>(STRETCHES).fill(0);
  for (let register = 0; register < REGISTER_COUNT; register++) {
    const stretch = Math.floor(register / STRETCH_LENGTH);
    overview[stretch] = Math.max(overview[stretch], registers[register]);
  }
  const highest = Math.max(...overview);
  const histogram = histogramOf(registers);
  const position = Math.min(wanted ?? registers.indexOf(highest) + 1, REGISTER_COUNT);
  const start = windowStart(position, REGISTERS_SHOWN, REGISTER_COUNT);
  const end = start + REGISTERS_SHOWN;
  return {
    kind: 'hyperloglog',
    ...outlineOf(value),
    registerCount: REGISTER_COUNT,
    indexBits: INDEX_BITS,
    estimate: estimateFrom(histogram),
    histogram: [...histogram.subarray(0, highest + 1)],
    overview,
    position,
    start,
    registers: [...registers.subarray(start, end)],
    runs: hll.isSparse
      ? decodeRuns(content).filter(({ first, length }) => first < end && first + length > start)
      : null,
  };
}

export function hyperLogLogMoments(value: StringValue, event: HyperLogLogEvent): Moment[] {
  const picture = pictureHyperLogLog(value, event.kind === 'observe' ? event.register + 1 : undefined);
  return picture === null ? [] : [{ event, picture }];
}
