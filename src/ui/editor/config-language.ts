import { DIRECTIVE_SUMMARIES } from '../../engine/catalog/config/summaries';
import { scanWords } from '../../engine/protocol/split-arguments';
import type { OptionGuide } from '../../worker/config-file';
import { defineMessages, type Language } from '../i18n';
import { type editor, type IDisposable, languages, type Position, Range } from './monaco';

const messages = defineMessages({
  en: {
    initial: (value: string) => `Default: ${value}`,
    integer: (min: string, max: string | null) => (max ? `From ${min} to ${max}` : `At least ${min}`),
    bytes: 'Bytes: `1m` is 1,000,000 and `1mb` is 1,048,576',
    olderName: (name: string) => `An older name of ${name}`,
    needsRestart: 'A change needs a restart',
    changesLive: '`CONFIG SET` can change it',
  },
  zh: {
    initial: (value) => `默认值：${value}`,
    integer: (min, max) => (max ? `取值 ${min} 到 ${max}` : `不小于 ${min}`),
    bytes: '字节数：`1m` 是 1,000,000，`1mb` 是 1,048,576',
    olderName: (name) => `${name} 的旧名`,
    needsRestart: '修改后需要重启',
    changesLive: '可以用 `CONFIG SET` 修改',
  },
});

/** These set no option. */
const DECLARATIONS = ['include', 'rename-command', 'user'];
/** A limit this high is only the size of a C integer. */
const UNLIMITED = 2 ** 31 - 1;
const { CompletionItemKind } = languages;

languages.register({ id: 'conf' });
languages.setLanguageConfiguration('conf', { comments: { lineComment: '#' }, wordPattern: /\S+/g });
languages.setMonarchTokensProvider('conf', {
  ignoreCase: true,
  tokenizer: {
    root: [
      [/^\s*#.*/, 'comment'],
      [/^\s*\S+/, 'keyword'],
      [/"(\\.|[^"\\])*"?|'[^']*'?/, 'string'],
      [/-?\d+([kmg]?b?|%)(?!\S)/, 'number'],
      [/(yes|no)(?!\S)/, 'option'],
      [/\S+/, ''],
    ],
  },
});

/** Completion and hover for redis.conf. `loadGuides` asks the engine for its own table of options. */
export function provideConfigLanguage(
  language: Language,
  loadGuides: () => Promise<OptionGuide[]>,
): IDisposable[] {
  let guides: Promise<OptionGuide[]> | undefined;
  return [
    languages.registerCompletionItemProvider('conf', {
      triggerCharacters: [' '],
      provideCompletionItems: async (model, at) => ({
        suggestions: complete(model, at, await (guides ??= loadGuides()), language),
      }),
    }),
    languages.registerHoverProvider('conf', {
      async provideHover(model, at) {
        const name = scanWords(model.getLineContent(at.lineNumber)).at(0);
        if (name === undefined || at.column - 1 > name.end) return null;
        const paragraphs = describe(name.value.toLowerCase(), await (guides ??= loadGuides()), language);
        return paragraphs.length > 0 ? { contents: [{ value: paragraphs.join('\n\n') }] } : null;
      },
    }),
  ];
}

function complete(
  model: editor.ITextModel,
  { lineNumber, column }: Position,
  guides: readonly OptionGuide[],
  language: Language,
): languages.CompletionItem[] {
  const before = model.getLineContent(lineNumber).slice(0, column - 1);
  const words = before.trimStart().split(/[ \t]+/);
  const range = new Range(lineNumber, column - words.at(-1)!.length, lineNumber, column);
  if (words.length === 1 && words[0] !== '') {
    const names = guides.filter(({ name, presentName }) => name === presentName).map(({ name }) => name);
    return [...names, ...DECLARATIONS].map((name) => ({
      label: name,
      insertText: name,
      detail: summaryOf(name, language),
      kind: CompletionItemKind.Property,
      range,
    }));
  }
  const guide = guides.find(({ name }) => name === words[0].toLowerCase());
  if (words.length !== 2 || guide?.takes?.kind !== 'choice') return [];
  return guide.takes.names.map((value) => ({
    label: value,
    insertText: value,
    kind: CompletionItemKind.EnumMember,
    range,
  }));
}

function summaryOf(name: string, language: Language): string | undefined {
  return DIRECTIVE_SUMMARIES.get(name)?.[language];
}

function describe(name: string, guides: readonly OptionGuide[], language: Language): string[] {
  const text = messages[language];
  const guide = guides.find((each) => each.name === name);
  const summary = summaryOf(guide?.presentName ?? name, language);
  if (guide === undefined) return summary ? [summary] : [];
  const { presentName, initial, needsRestart } = guide;
  const facts = [
    name !== presentName && text.olderName(`\`${presentName}\``),
    // The engine's own folder is not Redis's.
    text.initial(`\`${name === 'dir' ? './' : initial || '""'}\``),
    needsRestart ? text.needsRestart : text.changesLive,
  ];
  return [summary, valuesOf(guide, language), facts.filter(Boolean).join(' · ')].filter(
    (part) => part !== undefined,
  );
}

function valuesOf({ takes }: OptionGuide, language: Language): string | undefined {
  const text = messages[language];
  if (takes?.kind === 'choice') return takes.names.map((name) => `\`${name}\``).join(' ');
  if (takes?.kind === 'bytes') return text.bytes;
  if (takes?.kind !== 'integer') return undefined;
  const [min, max] = takes.range;
  return text.integer(String(min), max < UNLIMITED ? String(max) : null);
}
