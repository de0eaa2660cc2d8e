import { commandCalledBy, isSubcommand } from '../../engine/catalog/commands';
import type { CommandDeclaration } from '../../engine/catalog/declaration';
import { type Summaries, summaryOf } from '../../engine/catalog/summaries/summary';
import { quoteReadably, scanWords, spellArgument } from '../../engine/protocol/split-arguments';
import { commandOf } from '../console/language/analyze-line';
import { type CompleteKey, type Completion, completionAt } from '../console/language/complete';
import { syntaxOf } from '../console/language/diagnose';
import { highlight } from '../console/language/highlight';
import { LUA_API, LUA_GLOBALS } from '../console/language/lua-api';
import { completionInCall, openCallAt } from '../console/language/lua-calls';
import { promptLength } from '../console/language/read-commands';
import { MESSAGES } from '../console/messages';
import type { Language } from '../i18n';
import { type editor, type IDisposable, languages, type Position, Range } from './monaco';

export interface Surroundings {
  language: Language;
  summaries: Summaries | null;
  completeKey: CompleteKey;
}

type Model = editor.ITextModel;
type Suggestion = languages.CompletionItem;

const { CompletionItemKind } = languages;
const NO_STATE: languages.IState = { clone: () => NO_STATE, equals: () => true };

languages.register({ id: 'commands' });
languages.setLanguageConfiguration('commands', { comments: { lineComment: '#' }, wordPattern: /\S+/g });
languages.setTokensProvider('commands', {
  getInitialState: () => NO_STATE,
  tokenize: (line) => ({
    tokens: highlight(line).map(({ start, role }) => ({ startIndex: start, scopes: role })),
    endState: NO_STATE,
  }),
});

/** Connects Monaco's completion and hover to the language service that the console uses. */
export function provideLanguages(surroundings: Surroundings): IDisposable[] {
  // Keys come a few at a time, so the list is asked for again as the word grows.
  const listed = (suggestions: Suggestion[]): languages.CompletionList => ({ suggestions, incomplete: true });
  return [
    languages.registerCompletionItemProvider('commands', {
      provideCompletionItems: async (model, at) => listed(await completeCommand(model, at, surroundings)),
    }),
    languages.registerCompletionItemProvider('lua', {
      triggerCharacters: ['.', "'", '"'],
      provideCompletionItems: async (model, at) => listed(await completeLua(model, at, surroundings)),
    }),
    languages.registerHoverProvider('commands', {
      provideHover: (model, at) => hoverOf(describe(commandInLineAt(model, at), surroundings)),
    }),
    languages.registerHoverProvider('lua', {
      provideHover: (model, at) =>
        hoverOf(
          describeLuaName(model, at, surroundings) ?? describe(commandInCallAt(model, at), surroundings),
        ),
    }),
  ];
}

function textBefore(model: Model, { lineNumber, column }: Position, firstLine = lineNumber): string {
  return model.getValueInRange(new Range(firstLine, 1, lineNumber, column));
}

function rangeBefore({ lineNumber, column }: Position, length: number): Range {
  return new Range(lineNumber, column - length, lineNumber, column);
}

function completeCommand(model: Model, at: Position, surroundings: Surroundings): Promise<Suggestion[]> {
  const before = textBefore(model, at);
  const line = before.slice(promptLength(before));
  const completion = completionAt(line);
  return suggest(completion, surroundings, {
    words: scanWords(line.slice(0, completion.start)).map(({ value }) => value),
    range: rangeBefore(at, line.length - completion.start),
    spellKey: spellArgument,
    spellToken: (token) => token,
  });
}

async function completeLua(model: Model, at: Position, surroundings: Surroundings): Promise<Suggestion[]> {
  const before = textBefore(model, at, 1);
  const call = openCallAt(before);
  const completion = call && completionInCall(call);
  if (call && completion) {
    const { quote, start } = completion;
    const quoted = (text: string): string => (quote === '' ? `'${text}'` : text);
    return suggest(completion, surroundings, {
      words: call.words,
      range: rangeBefore(at, call.current.length - start),
      spellKey: (key) => quoted(luaEscaped(key)),
      spellToken: quoted,
    });
  }
  const [typed] = /[\w.]*$/.exec(before.slice(-100))!;
  if (!/^[a-z_]/i.test(typed)) return [];
  const ownNames = model.getValue().match(/(?<=\blocal (?:function )?)\w+/g) ?? [];
  const names = new Set([...LUA_API.map(({ name }) => name), ...LUA_GLOBALS, ...ownNames]);
  return [...names].map((name) => {
    const known = LUA_API.find((candidate) => candidate.name === name);
    return {
      label: { label: name, detail: known?.parameters },
      detail: known?.[surroundings.language],
      kind: known?.parameters ? CompletionItemKind.Function : CompletionItemKind.Variable,
      insertText: name,
      range: rangeBefore(at, typed.length),
    };
  });
}

/** Lua 5.1 has no `\xNN`, only decimal escapes. */
function luaEscaped(key: string): string {
  return quoteReadably(key)
    .slice(1, -1)
    .replace(/\\x(..)|\\.|'/g, (found, hex?: string) => {
      if (hex) return `\\${String(parseInt(hex, 16)).padStart(3, '0')}`;
      return found === "'" ? "\\'" : found;
    });
}

interface Place {
  /** The arguments before the one that is being completed. */
  words: string[];
  range: Range;
  spellKey: (key: string) => string;
  spellToken: (token: string) => string;
}

async function suggest(
  { tokens, keyPrefix }: Completion,
  { completeKey, summaries }: Surroundings,
  { words, range, spellKey, spellToken }: Place,
): Promise<Suggestion[]> {
  const keys = keyPrefix === null ? [] : await completeKey(keyPrefix);
  return [
    ...keys
      .map(spellKey)
      .map((text) => ({ label: text, insertText: text, kind: CompletionItemKind.Value, range })),
    ...tokens.map((token) => {
      const command = commandCalledBy([...words, token]);
      const namesIt = command && words.length === (isSubcommand(command) ? 1 : 0);
      return {
        label: token,
        detail: namesIt && summaries ? summaryOf(command, summaries)[0] : undefined,
        insertText: spellToken(token),
        kind: namesIt ? CompletionItemKind.Function : CompletionItemKind.Keyword,
        range,
      };
    }),
  ];
}

function commandInLineAt(model: Model, at: Position): CommandDeclaration | undefined {
  const line = model.getLineContent(at.lineNumber);
  const offset = promptLength(line);
  const words = scanWords(line.slice(offset)).slice(0, 2);
  const command = commandOf(words.map(({ value }) => value));
  return command && at.column - 1 - offset <= words[isSubcommand(command) ? 1 : 0].end ? command : undefined;
}

function commandInCallAt(model: Model, at: Position): CommandDeclaration | undefined {
  const word = model.getWordAtPosition(at);
  const call = word && openCallAt(textBefore(model, at.with(undefined, word.endColumn), 1));
  if (!call || !/^["']/.test(call.current)) return undefined;
  const command = commandOf([...call.words, call.current.slice(1)]);
  return command && call.words.length <= (isSubcommand(command) ? 1 : 0) ? command : undefined;
}

function describe(
  command: CommandDeclaration | undefined,
  { language, summaries }: Surroundings,
): string[] | null {
  if (!command || !summaries) return null;
  const messages = MESSAGES[language];
  const [summary, complexity] = summaryOf(command, summaries);
  const { since, deprecated } = command;
  const facts = [
    complexity && `${messages.complexity}: ${complexity.replaceAll('*', '\\*')}`,
    `${messages.since}: ${since}`,
    deprecated && messages.deprecated(deprecated.since, deprecated.use),
  ];
  return [`\`${syntaxOf(command)}\``, summary, facts.filter(Boolean).join(' · ')];
}

function describeLuaName(model: Model, at: Position, { language }: Surroundings): string[] | null {
  const names = [...model.getLineContent(at.lineNumber).matchAll(/[\w.]+/g)];
  const hovered = names.findLast(
    ({ 0: name, index }) => index < at.column && at.column <= index + name.length + 1,
  );
  const known = LUA_API.find(({ name }) => name === hovered?.[0]);
  return known ? [`\`${known.name}${known.parameters ?? ''}\``, known[language]] : null;
}

function hoverOf(paragraphs: string[] | null): languages.Hover | null {
  return paragraphs && { contents: [{ value: paragraphs.join('\n\n') }] };
}
