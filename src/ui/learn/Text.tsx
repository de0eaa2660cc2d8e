import type { ReactNode } from 'react';
import { FACT_PLACE, type Inline } from '../../lessons/prose';
import { formatNumber } from '../i18n';
import { useStep } from './step-context';

/** Code up to this long stays on one line, so that an ID such as `1-0` is not broken at its hyphen. */
const SHORT_CODE = 16;

function Fact({ name }: { name: string }): ReactNode {
  const { snapshot, verdict } = useStep();
  const value = verdict?.facts[name] ?? snapshot?.facts[name] ?? '…';
  return typeof value === 'number' ? formatNumber(value) : value;
}

function withFacts(text: string): ReactNode {
  return text.split(FACT_PLACE).map((part, index) => (index % 2 ? <Fact key={index} name={part} /> : part));
}

function Piece({ inline }: { inline: Inline }): ReactNode {
  if (typeof inline === 'string') return withFacts(inline);
  if (inline.kind === 'code')
    return <code data-short={inline.text.length <= SHORT_CODE}>{withFacts(inline.text)}</code>;
  const content = <Text content={inline.content} />;
  if (inline.kind === 'link') return <a href={inline.url}>{content}</a>;
  return inline.kind === 'strong' ? <strong>{content}</strong> : <em>{content}</em>;
}

export function Text({ content }: { content: Inline[] }): ReactNode {
  return content.map((inline, index) => <Piece key={index} inline={inline} />);
}
