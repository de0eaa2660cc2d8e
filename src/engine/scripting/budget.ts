import type { Bytes } from '../base/bytes';

/** A step is one turn of any loop inside Lua: of the interpreter, the collector or a library function. */
export const STEPS_PER_SCRIPT = 500_000_000;
/** Redis gives a library's top level a tenth of the time after which a script counts as slow. */
export const STEPS_PER_LIBRARY = STEPS_PER_SCRIPT / 10;
/** What a step takes in native Redis. It turns steps into modelled time. */
export const NANOS_PER_STEP = 4;
/** The modelled work of a script's command that costs it one step. At this rate a million SETs fit the budget. */
export const COMMAND_NANOS_PER_STEP = 8;
export const MEMORY_BYTES = 128 * 2 ** 20;

/** Ends a script from outside Lua, so that no `pcall` can catch it. The Lua state does not survive it. */
export class ScriptStop extends Error {
  constructor(reason: Bytes) {
    super(`Script stopped by Rehash: ${reason}`);
  }
}

export const OUT_OF_STEPS = new ScriptStop(
  `it used up its budget of ${STEPS_PER_SCRIPT / 1e6} million steps`,
);
export const OUT_OF_MEMORY = new ScriptStop(`it needs more than ${MEMORY_BYTES / 2 ** 20} MB of memory`);
export const OUT_OF_STACK = new ScriptStop('it nests too deeply');

const BYTES_PER_PIECE = 32;

/** Holds to the memory budget what is built outside Lua's heap, where a table can stand for a huge tree. */
export class Allowance {
  private bytes = 0;

  take(bytes: number): void {
    this.bytes += BYTES_PER_PIECE + bytes;
    if (this.bytes > MEMORY_BYTES) throw OUT_OF_MEMORY;
  }
}

/** A string that grows within the memory budget. */
export class Output {
  bytes: Bytes = '';
  private readonly allowance = new Allowance();

  add(piece: Bytes): void {
    this.allowance.take(piece.length);
    this.bytes += piece;
  }
}
