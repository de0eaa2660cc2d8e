import type { Bytes } from '../../base/bytes';
import { fail, SYNTAX_ERROR } from '../../base/errors';
import type { Call } from '../../server/call';
import type { StreamId } from '../../values/stream-id';
import type { TrimRule } from '../../values/stream-trim';
import { integerArgument, keyword } from '../arguments';
import { idArgument, isSymbol } from './id-arguments';

const DEFAULT_LIMIT_IN_NODES = 100;
const LIMIT_WITHOUT_NODE_SIZE = 10_000;
const HIGHEST_DEFAULT_LIMIT = 1_000_000;

/** Reads the options that XADD and XTRIM share. */
export class TrimOptions {
  /** Where the threshold is among the arguments. */
  thresholdAt = 0;
  private threshold: number | StreamId | null = null;
  private isApproximate = false;
  private limit: number | null = null;

  constructor(private readonly call: Call) {}

  /** Reads the option at `position`. Returns the position after it, or null if it is none of these. */
  read(position: number): number | null {
    const { argv } = this.call;
    if (position + 1 >= argv.length) return null;
    const name = keyword(argv[position]);
    if (name === 'limit') {
      this.limit = notNegative(argv[position + 1], 'LIMIT');
      return position + 2;
    }
    if (name !== 'maxlen' && name !== 'minid') return null;
    if (this.threshold !== null)
      fail('ERR syntax error, MAXLEN and MINID options at the same time are not compatible');

    const sign = position + 2 < argv.length ? argv[position + 1] : '';
    this.isApproximate = isSymbol(sign, '~');
    this.thresholdAt = position + (this.isApproximate || isSymbol(sign, '=') ? 2 : 1);
    const threshold = argv[this.thresholdAt];
    this.threshold = name === 'maxlen' ? notNegative(threshold, 'MAXLEN') : idArgument(threshold);
    return this.thresholdAt + 1;
  }

  /** For XTRIM, which has no other arguments and must name a threshold. */
  readAll(): TrimRule {
    for (let position: number | null = 2; position < this.call.argv.length;) {
      position = this.read(position);
      if (position === null) throw SYNTAX_ERROR;
    }
    if (this.threshold === null && !this.limit)
      fail('ERR syntax error, XTRIM must be called with a trimming strategy');
    return this.rule()!;
  }

  /** Checks the options against each other. Null if they ask for no trimming. */
  rule(): TrimRule | null {
    const { threshold, isApproximate, call } = this;
    if (threshold === null && this.limit)
      fail('ERR syntax error, LIMIT cannot be used without specifying a trimming strategy');
    // A master has turned its approximate trim into an exact one, which has to be carried out in full.
    const limit = call.client.isObeyed ? null : this.limit;
    if (limit !== null && !isApproximate)
      fail('ERR syntax error, LIMIT cannot be used without the special ~ option');
    if (threshold === null) return null;
    return { threshold, isApproximate, limit: (limit ?? this.defaultLimit()) || Infinity };
  }

  private defaultLimit(): number {
    if (!this.isApproximate) return 0;
    const nodeSize = this.call.server.settings['stream-node-max-entries'];
    return Math.min(DEFAULT_LIMIT_IN_NODES * nodeSize || LIMIT_WITHOUT_NODE_SIZE, HIGHEST_DEFAULT_LIMIT);
  }
}

function notNegative(argument: Bytes, option: string): number {
  const value = integerArgument(argument);
  return value < 0 ? fail(`ERR The ${option} argument must be >= 0.`) : value;
}
