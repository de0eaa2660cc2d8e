import type { Bytes } from '../base/bytes';

/** Roughly what JavaScript spends on holding one argument, besides its bytes. */
export const ARGUMENT_OVERHEAD_BYTES = 32;

export function heldBytes(argv: readonly Bytes[]): number {
  return argv.reduce((sum, argument) => sum + argument.length + ARGUMENT_OVERHEAD_BYTES, 0);
}
