import { defineMessages, formatNumber } from '../../i18n';
import type { DoubtKind } from './doubts';
import { MOST_COMMANDS_AT_ONCE } from './read-commands';
import type { Refusal } from './read-input';

export const INPUT_MESSAGES = defineMessages({
  en: {
    causes: {
      'curly-quotes': 'Curly quotes are ordinary characters to Redis. Only straight ones group words.',
      'odd-space': 'A full-width or no-break space does not separate arguments. Only an ordinary one does.',
      invisible: 'An invisible character would become part of an argument.',
      dash: 'A long dash is no minus sign to Redis.',
      comment: 'Redis has no trailing comments: it would take those words as arguments.',
      semicolon: 'Commands do not end in a semicolon: it would become part of the last argument.',
      'glued-reply': 'A line break seems lost: the reply is stuck to the end of its command.',
    } satisfies Record<DoubtKind, string>,
    atLine: (line: number) => `Line ${line}: `,
    moreLines: (count: number) => ` (and ${formatNumber(count)} more)`,
    oddInLua: 'Lua cannot read curly quotes, nor full-width or no-break spaces.',
    fix: 'Fix',
    fixAndRun: 'Fix and run',
    runAsIs: 'Run as it is',
    refusal(refusal: Refusal): string {
      switch (refusal.reason) {
        case 'too-long':
          return 'Nothing was changed: that is more than the 1 MB of text that can be read at once.';
        case 'not-text':
          return 'Nothing was changed: that is not UTF-8 text. If it is a script, save it as UTF-8 and try again.';
        case 'no-commands':
          return 'Nothing was run: there is no command there, only comments, replies or blank lines.';
        case 'too-many-commands':
          return `Nothing was run: that is ${formatNumber(refusal.count)} commands, and the most at once is ${formatNumber(MOST_COMMANDS_AT_ONCE)}.`;
      }
    },
  },
  zh: {
    causes: {
      'curly-quotes': '中文引号对 Redis 来说只是普通字符，只有半角引号才能包住参数。',
      'odd-space': '全角空格和不换行空格不能分隔参数，只有半角空格才行。',
      invisible: '有一个不可见字符，它会成为参数的一部分。',
      dash: 'Redis 不把长破折号或全角减号当作负号。',
      comment: 'Redis 没有行尾注释，这些文字会被当成参数。',
      semicolon: '命令不以分号结尾，分号会成为最后一个参数的一部分。',
      'glued-reply': '换行似乎丢了：返回值紧贴在命令末尾。',
    },
    atLine: (line) => `第 ${line} 行：`,
    moreLines: (count) => `（另有 ${formatNumber(count)} 条）`,
    oddInLua: 'Lua 不认识中文引号、全角空格和不换行空格。',
    fix: '修正',
    fixAndRun: '修正后执行',
    runAsIs: '原样执行',
    refusal(refusal) {
      switch (refusal.reason) {
        case 'too-long':
          return '未做任何改动：一次最多读入 1 MB 文本。';
        case 'not-text':
          return '未做任何改动：这不是 UTF-8 文本。如果它是脚本，请另存为 UTF-8 后重试。';
        case 'no-commands':
          return '未执行：这里没有命令，只有注释、返回值或空行。';
        case 'too-many-commands':
          return `未执行：共 ${formatNumber(refusal.count)} 条命令，一次最多 ${formatNumber(MOST_COMMANDS_AT_ONCE)} 条。`;
      }
    },
  },
});
