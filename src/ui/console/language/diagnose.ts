import type { Bytes } from '../../../engine/base/bytes';
import {
  acceptsArgumentCount,
  commandCalledBy,
  isSubcommand,
  titleOf,
} from '../../../engine/catalog/commands';
import type { CommandDeclaration } from '../../../engine/catalog/declaration';
import { formatGrammar, grammarOf, isOptional } from '../../../engine/catalog/grammar';
import { laterFeatureIn, moduleOf } from '../../../engine/catalog/other-versions';
import { scanWords } from '../../../engine/protocol/split-arguments';
import { defineMessages, type Language } from '../../i18n/messages';
import { MOST_ANALYSED_WORDS } from './analyze-line';
import { accepts, followGrammar } from './follow-grammar';

export interface Span {
  start: number;
  end: number;
}

/** An error is sure to be refused. A warning only departs from the documented syntax. */
export interface Problem extends Span {
  severity: 'error' | 'warning';
  message: string;
}

const MESSAGES = defineMessages({
  en: {
    unbalanced: 'A quote is not closed, or its closing mark is not followed by a space.',
    unknown: (name: string) => `Redis 7.0 has no command named ${name}.`,
    later: (title: string, version: string) => `${title} arrived in Redis ${version}. This is Redis 7.0.`,
    module: (name: string) => `This command belongs to the ${name} module, not to Redis 7.0 itself.`,
    arity: (syntax: string) => `Wrong number of arguments: ${syntax}`,
    misfit: (syntax: string) => `This does not fit the syntax: ${syntax}`,
    unfinished: (syntax: string) => `An argument is missing: ${syntax}`,
  },
  zh: {
    unbalanced: '引号没有闭合，或闭合引号后面缺少空格。',
    unknown: (name) => `Redis 7.0 没有名为 ${name} 的命令。`,
    later: (title, version) => `${title} 从 Redis ${version} 起才有，这里是 Redis 7.0。`,
    module: (name) => `这条命令来自 ${name} 模块，Redis 7.0 本身没有。`,
    arity: (syntax) => `参数个数不对：${syntax}`,
    misfit: (syntax) => `这个参数不符合语法：${syntax}`,
    unfinished: (syntax) => `还缺少参数：${syntax}`,
  },
});

export function syntaxOf(command: CommandDeclaration): string {
  return `${titleOf(command)} ${formatGrammar(grammarOf(command))}`.trim();
}

/** What is wrong with a line, as far as can be told without running it. */
export function diagnoseLine(line: string, language: Language): Problem | null {
  const words = scanWords(line);
  const unbalanced = words.find((word) => !word.balanced);
  if (unbalanced) return error(unbalanced, MESSAGES[language].unbalanced);
  if (words.length === 0 || /^(help|clear|\?)$/i.test(words[0].value)) return null;
  return diagnoseName(words, language) ?? diagnoseCount(words, language) ?? diagnoseSyntax(words, language);
}

type Words = readonly (Span & { value: Bytes })[];

export function diagnoseName(words: Words, language: Language): Problem | null {
  const argv = words.map(({ value }) => value);
  if (commandCalledBy(argv)) return null;
  const messages = MESSAGES[language];
  const name = words.slice(0, commandCalledBy(argv.slice(0, 1)) ? 2 : 1);
  const later = laterFeatureIn(argv);
  if (later) return error(spanOf(name), messages.later(later.title, later.version));
  const module = moduleOf(argv[0]);
  const title = argv.slice(0, name.length).join(' ').slice(0, 60);
  return error(spanOf(name), module ? messages.module(module.name) : messages.unknown(title));
}

export function diagnoseCount(words: Words, language: Language): Problem | null {
  const command = commandCalledBy(words.map(({ value }) => value))!;
  if (acceptsArgumentCount(command, words.length)) return null;
  return error(spanOf(words), MESSAGES[language].arity(syntaxOf(command)));
}

function diagnoseSyntax(words: Words, language: Language): Problem | null {
  const argv = words.map(({ value }) => value);
  const command = commandCalledBy(argv)!;
  if (command.grammar === undefined || command.internal || words.length > MOST_ANALYSED_WORDS) return null;
  const messages = MESSAGES[language];
  let readings = [grammarOf(command)];
  for (const { value, start, end } of words.slice(isSubcommand(command) ? 2 : 1)) {
    readings = readings.flatMap((reading) =>
      accepts(reading, value) ? followGrammar(reading, [value]) : [],
    );
    readings = [...new Map(readings.map((reading) => [formatGrammar(reading), reading])).values()];
    if (readings.length > 0) continue;
    const later = laterFeatureIn(argv);
    const message = later ? messages.later(later.title, later.version) : messages.misfit(syntaxOf(command));
    return { start, end, severity: 'warning', message };
  }
  if (readings.some((reading) => reading.every(isOptional))) return null;
  return { ...spanOf(words.slice(-1)), severity: 'warning', message: messages.unfinished(syntaxOf(command)) };
}

function spanOf(words: Words): Span {
  return { start: words[0].start, end: words[words.length - 1].end };
}

function error({ start, end }: Span, message: string): Problem {
  return { start, end, severity: 'error', message };
}
