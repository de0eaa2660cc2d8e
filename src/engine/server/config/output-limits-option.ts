import type { Bytes } from '../../base/bytes';
import { CLIENT_TYPES, type ClientType } from '../client';
import { type Option, OptionError, parseByteSize } from './option';

export interface OutputLimit {
  hardBytes: number;
  softBytes: number;
  softSeconds: number;
}

const WORDS_PER_LIMIT = 4;

function refuse(problem: string): never {
  throw new OptionError(`${problem} in buffer limit configuration.`);
}

/** Each class that `text` names, with its three numbers. */
function readLimits(text: Bytes): [ClientType, bigint[]][] {
  const words = text === '' ? [] : text.split(' ');
  if (words.length % WORDS_PER_LIMIT !== 0) refuse('Wrong number of arguments');
  const limits: [ClientType, bigint[]][] = [];
  for (let index = 0; index < words.length; index += WORDS_PER_LIMIT) {
    const [name, hard, soft, seconds] = words.slice(index, index + WORDS_PER_LIMIT);
    const type = CLIENT_TYPES.get(name.toLowerCase());
    if (type === undefined || type === 'master') refuse('Invalid client class specified');
    const numbers = [
      parseByteSize(hard),
      parseByteSize(soft),
      /^(\+?\d+)?$/.test(seconds) ? BigInt(seconds) : null,
    ];
    limits.push([
      type,
      numbers.map((number) => number ?? refuse('Error in hard, soft or soft_seconds setting')),
    ]);
  }
  return limits;
}

/** `client-output-buffer-limit`. A class that is not named keeps its limits. */
export const OUTPUT_LIMITS_OPTION: Option<Record<ClientType, OutputLimit>> = {
  initial: 'normal 0 0 0 slave 268435456 67108864 60 pubsub 33554432 8388608 60',
  parse(text, current) {
    const limits = new Map([...readLimits(current), ...readLimits(text)]);
    const limitOf = (type: ClientType): OutputLimit => {
      const [hardBytes, softBytes, softSeconds] = limits.get(type)!.map(Number);
      return { hardBytes, softBytes, softSeconds };
    };
    const normal = limitOf('normal');
    return {
      value: { normal, master: normal, replica: limitOf('replica'), pubsub: limitOf('pubsub') },
      text: [...limits]
        .flatMap(([type, numbers]) => [type === 'replica' ? 'slave' : type, ...numbers])
        .join(' '),
    };
  },
};
