import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import { parseDoubleLoosely } from '../base/floats';
import { parseLongDouble } from '../base/long-double';
import { integerArgument } from './arguments';

/** A blocking command's timeout in milliseconds, where 0 means for ever. */
export function timeoutFromSeconds(argument: Bytes): number {
  if (parseLongDouble(argument) === null) fail('ERR timeout is not a float or out of range');
  return notNegative(Math.ceil((parseDoubleLoosely(argument) ?? 0) * 1000));
}

export function timeoutFromMs(argument: Bytes): number {
  return notNegative(integerArgument(argument, 'ERR timeout is not an integer or out of range'));
}

function notNegative(ms: number): number {
  return ms < 0 ? fail('ERR timeout is negative') : ms;
}
