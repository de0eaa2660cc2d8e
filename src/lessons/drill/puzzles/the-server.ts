import { encodeReply } from '../../../engine/protocol/encode-reply';
import { type Generator, someNames, valueStage } from './draft';

export const replyBytes: Generator = (dice) => {
  const names = someNames(dice, 5);
  return {
    script: [`RPUSH queue ${names.join(' ')}`, `LPOP queue ${dice.between(1, 4)}`],
    answer: (seen) => encodeReply(seen.replies.at(-1)!, 2).length,
    stage: valueStage('queue'),
    question: {
      en: 'In RESP2, how many bytes long is the reply to the `LPOP`?',
      zh: '按 RESP2 编码，`LPOP` 的回复一共有多少字节？',
    },
    why: {
      en: 'The header, such as `*2\\r\\n`, takes 4 bytes. Each name takes 4 for its length, such as `$3\\r\\n`, then its own bytes, and 2 for the closing `\\r\\n`.',
      zh: '数组头（如 `*2\\r\\n`）占 4 字节。每个名字的长度行（如 `$3\\r\\n`）占 4 字节，再加上名字本身，以及结尾 `\\r\\n` 的 2 字节。',
    },
  };
};
