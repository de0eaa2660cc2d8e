import { GLOBALS } from '../lua/c-api';
import type { Lua } from '../lua/lua';

const HALF = 2 ** 24;
const MULTIPLIER_HIGH = 0x5de;
const MULTIPLIER_LOW = 0xece66d;
const INCREMENT = 11;
const FIRST_SEED = 0x1234abcd;
const SEED_SUFFIX = 0x330e;
const LARGEST = 2 ** 31 - 1;

/**
 * POSIX's `lrand48`, which Redis uses so that `math.random` is the same on every machine. Its 48 bits are kept
 * in two halves, whose products fit a double exactly.
 */
export class Rand48 {
  private high = 0;
  private low = 0;

  constructor() {
    this.seed(FIRST_SEED);
  }

  seed(seed: number): void {
    this.high = seed >>> 8;
    this.low = ((seed & 0xff) << 16) | SEED_SUFFIX;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    const low = this.low * MULTIPLIER_LOW + INCREMENT;
    this.high = (this.high * MULTIPLIER_LOW + this.low * MULTIPLIER_HIGH + Math.floor(low / HALF)) % HALF;
    this.low = low % HALF;
    return (((this.high << 7) | (this.low >> 17)) % LARGEST) / LARGEST;
  }
}

export function openRandom(lua: Lua, generator: Rand48): void {
  lua.pushField(GLOBALS, 'math');
  lua.setField(lua.top, 'random', () => {
    const fraction = generator.next();
    const count = lua.top;
    if (count === 0) return lua.push(fraction);
    if (count > 2) lua.raise('wrong number of arguments');
    const min = count === 1 ? 1 : lua.checkInteger(1) | 0;
    const max = lua.checkInteger(count) | 0;
    if (min > max) lua.badArgument(count, 'interval is empty');
    return lua.push(Math.floor(fraction * ((max - min + 1) | 0)) + min);
  });
  lua.setField(lua.top, 'randomseed', () => {
    generator.seed(lua.checkInteger(1));
    return 0;
  });
  lua.pop();
}
