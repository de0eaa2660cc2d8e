import type { HostFunction, Lua } from '../lua/lua';

/** Adding this rounds a double to an integer, halves to even, and leaves it in the low bits. */
const ROUNDER = 2 ** 52 + 2 ** 51;
const view = new DataView(new ArrayBuffer(8));

/** The `bit` library: operations on signed 32-bit integers. */
export function pushBit(lua: Lua): void {
  const argument = (index: number): number => {
    view.setFloat64(0, lua.checkNumber(index) + ROUNDER);
    return view.getInt32(4);
  };
  const unary =
    (operate: (value: number) => number): HostFunction =>
    () =>
      lua.push(operate(argument(1)));
  const shift =
    (operate: (value: number, by: number) => number): HostFunction =>
    () =>
      lua.push(operate(argument(1), argument(2) & 31) | 0);
  const fold =
    (operate: (left: number, right: number) => number): HostFunction =>
    () => {
      let result = argument(1);
      for (let index = lua.top; index > 1; index--) result = operate(result, argument(index));
      return lua.push(result);
    };

  lua.push({
    tobit: unary((value) => value),
    bnot: unary((value) => ~value),
    band: fold((left, right) => left & right),
    bor: fold((left, right) => left | right),
    bxor: fold((left, right) => left ^ right),
    lshift: shift((value, by) => value << by),
    rshift: shift((value, by) => value >>> by),
    arshift: shift((value, by) => value >> by),
    rol: shift((value, by) => (value << by) | (value >>> -by)),
    ror: shift((value, by) => (value >>> by) | (value << -by)),
    bswap: unary((value) => {
      view.setInt32(0, value);
      return view.getInt32(0, true);
    }),
    tohex: () => {
      const hex = (argument(1) >>> 0).toString(16).padStart(8, '0');
      const width = lua.top < 2 ? 8 : argument(2);
      const digits = hex.slice(Math.max(0, 8 - Math.abs(width)));
      return lua.push(width < 0 ? digits.toUpperCase() : digits);
    },
  });
}
