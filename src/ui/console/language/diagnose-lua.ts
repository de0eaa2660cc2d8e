import luaparse, { type CallExpression, type Expression, type Identifier, type Node } from 'luaparse';
import { commandCalledBy, subcommandsOf, titleOf } from '../../../engine/catalog/commands';
import { defineMessages, type Language } from '../../i18n/messages';
import { diagnoseCount, diagnoseName, type Problem, type Span } from './diagnose';
import { LUA_GLOBALS } from './lua-api';

const MESSAGES = defineMessages({
  en: {
    syntax: (detail: string) => `Lua 5.1 cannot read this: ${detail}`,
    global: (name: string) =>
      `Redis lets a script neither create a global nor read a missing one. Declare it first: local ${name}`,
    noScript: (title: string) => `A script may not call ${title}.`,
    noArgument: (name: string, count: number) => `This is nil: ${name} holds ${count}, counted from 1.`,
  },
  zh: {
    syntax: (detail) => `Lua 5.1 语法错误：${detail}`,
    global: (name) => `Redis 不允许脚本创建全局变量，也不允许读取不存在的全局变量。请先声明：local ${name}`,
    noScript: (title) => `脚本里不能调用 ${title}。`,
    noArgument: (name, count) => `这里的值是 nil：${name} 有 ${count} 个元素，下标从 1 开始。`,
  },
});

/** How many elements the script will be given. */
export type Given = Record<'KEYS' | 'ARGV', number>;

export function diagnoseLua(source: string, given: Given, language: Language): Problem[] {
  const nodes: Node[] = [];
  try {
    luaparse.parse(source, {
      luaVersion: '5.1',
      ranges: true,
      scope: true,
      comments: false,
      onCreateNode: (node) => nodes.push(node),
    });
  } catch (error) {
    const { index = 0, message } = error as Error & { index?: number };
    const start = Math.max(0, Math.min(index, source.trimEnd().length - 1));
    const detail = message.replace(/^\[\d+:\d+\] /, '');
    return [{ start, end: start + 1, severity: 'error', message: MESSAGES[language].syntax(detail) }];
  }
  return nodes.flatMap((node) => problemOf(node, given, language) ?? []);
}

function problemOf(node: Node, given: Given, language: Language): Problem | null {
  const messages = MESSAGES[language];
  if (isGlobal(node) && !LUA_GLOBALS.includes(node.name)) {
    return { ...spanOf(node), severity: 'error', message: messages.global(node.name) };
  }
  if (node.type === 'IndexExpression' && isGlobal(node.base) && node.index.type === 'NumericLiteral') {
    const { name } = node.base;
    if ((name !== 'KEYS' && name !== 'ARGV') || (node.index.value >= 1 && node.index.value <= given[name]))
      return null;
    return { ...spanOf(node), severity: 'warning', message: messages.noArgument(name, given[name]) };
  }
  return node.type === 'CallExpression' && callsRedis(node) ? problemOfCall(node.arguments, language) : null;
}

function problemOfCall(parts: Expression[], language: Language): Problem | null {
  const isLiteral = (index: number): boolean => parts.at(index)?.type === 'StringLiteral';
  const words = parts.map((part) => ({
    ...spanOf(part),
    value: part.type === 'StringLiteral' ? part.raw.replace(/^(["']|\[=*\[)|(["']|\]=*\])$/g, '') : '',
  }));
  const argv = words.map(({ value }) => value);
  const container = commandCalledBy(argv.slice(0, 1));
  if (!isLiteral(0) || (container && subcommandsOf(container).length > 0 && !isLiteral(1))) return null;
  const command = commandCalledBy(argv);
  if (!command) return diagnoseName(words, language);
  if (command.flags.includes('noscript')) {
    return { ...spanOf(parts[0]), severity: 'error', message: MESSAGES[language].noScript(titleOf(command)) };
  }
  // A call such as `unpack(ARGV)` in last place stands for any number of arguments.
  return /Call|Vararg/.test(parts[parts.length - 1].type) ? null : diagnoseCount(words, language);
}

function callsRedis({ base }: CallExpression): boolean {
  if (base.type !== 'MemberExpression' || !isGlobal(base.base)) return false;
  return base.base.name === 'redis' && /^p?call$/.test(base.identifier.name);
}

// The parser's typings leave out the fields that its `scope` and `ranges` options add.
function isGlobal(node: Node): node is Identifier & { isLocal: false } {
  return node.type === 'Identifier' && 'isLocal' in node && node.isLocal === false;
}

function spanOf(node: Node): Span {
  const [start, end] = (node as Node & { range: [number, number] }).range;
  return { start, end };
}
