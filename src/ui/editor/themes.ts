import type { Theme } from '../theme/theme';
import { editor } from './monaco';

/** Monaco takes no CSS variables, so each of the page's tokens is resolved to the colour that it has now. */
function colourOf(token: string): string {
  const sample = document.body.appendChild(document.createElement('span'));
  sample.style.cssText = `color: var(${token})`;
  const channels = getComputedStyle(sample).color.match(/\d+/g)!.slice(0, 3);
  sample.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}

const TOKEN_COLOURS = {
  '': '--text',
  comment: '--text-faint',
  keyword: '--accent',
  key: '--rest',
  option: '--examined',
  number: '--warning',
  string: '--success',
};

const PART_COLOURS = {
  'editor.background': '--surface',
  'editor.foreground': '--text',
  'editor.lineHighlightBackground': '--surface-sunken',
  'editorLineNumber.foreground': '--text-faint',
  'editorLineNumber.activeForeground': '--text',
  'editorWidget.background': '--surface-raised',
  'editorWidget.border': '--border-strong',
};

export function applyTheme(theme: Theme): void {
  editor.defineTheme(theme, {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(TOKEN_COLOURS).map(([token, name]) => ({ token, foreground: colourOf(name) })),
    colors: Object.fromEntries(Object.entries(PART_COLOURS).map(([part, name]) => [part, colourOf(name)])),
  });
  editor.setTheme(theme);
}
