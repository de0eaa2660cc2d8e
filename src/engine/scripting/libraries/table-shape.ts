import type { Lua } from '../lua/lua';

export interface TableShape {
  count: number;
  /** The highest key if all keys are positive integers, and otherwise null. */
  highestIndex: number | null;
}

/** Lua has one kind of table, so an encoder must tell from the keys whether it is meant as a list. */
export function shapeOf(lua: Lua, table: number): TableShape {
  const shape: TableShape = { count: 0, highestIndex: 0 };
  lua.forEachPair(table, (key) => {
    shape.count++;
    if (shape.highestIndex === null) return;
    const index = lua.type(key) === 'number' ? lua.number(key) : 0;
    shape.highestIndex = Number.isInteger(index) && index >= 1 ? Math.max(shape.highestIndex, index) : null;
  });
  return shape;
}
