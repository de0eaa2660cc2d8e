import { createElement, Fragment, type ReactNode } from 'react';
import type { Bytes } from '../../../engine/base/bytes';
import type { Language } from '../../i18n';
import { formatNumber } from '../../i18n';
import { keyLabel } from './labels';

/**
 * A sentence with marked-up parts: rich`${keyName(key)} moves to bucket ${bold(12)}.` Nothing is parsed, so
 * a user's key is only ever text, and no line break in the source puts a space into Chinese.
 */
export function rich(texts: TemplateStringsArray, ...parts: ReactNode[]): ReactNode {
  return createElement(Fragment, null, ...texts.flatMap((text, index) => [text, parts[index]]));
}

export function code(content: ReactNode): ReactNode {
  return <code>{content}</code>;
}

export function bold(content: ReactNode): ReactNode {
  return <strong>{content}</strong>;
}

export function keyName(key: Bytes): ReactNode {
  return bold(code(keyLabel(key, 28)));
}

/** "a, b, c and 4 more", or "a、b、c 等 7 个". */
export function list(items: ReactNode[], language: Language, limit = 4): ReactNode {
  const separator = language === 'zh' ? '、' : ', ';
  const shown = items.slice(0, limit).flatMap((item, index) => (index === 0 ? [item] : [separator, item]));
  const more =
    language === 'zh'
      ? ` 等 ${formatNumber(items.length)} 个`
      : ` and ${formatNumber(items.length - limit)} more`;
  return createElement(Fragment, null, ...shown, items.length > limit && more);
}
