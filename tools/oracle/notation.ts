import { quote } from '../../src/engine/protocol/split-arguments';
import { holdsPairs, type WireReply } from './wire-reply';

/** How a case file spells replies. It is as exact as the wire's own spelling, and easier to read. */

const LINE_WIDTH = 110;
const INDENT = '  ';

/** Stands in for a value that differs from run to run. */
const VARYING = '?';

const AGGREGATE_NAMES = new Map([
  ['*', ''],
  ['%', 'map'],
  ['~', 'set'],
  ['>', 'push'],
  ['|', 'attribute'],
]);

const TYPE_NAMES = new Map([
  ['$', ''],
  ['=', 'verbatim '],
  ['!', 'bulk-error '],
  [',', 'double '],
  ['#', 'boolean '],
  ['(', 'big-number '],
  ['_', 'null'],
]);

/** The reply on one line, or on several if it is long. */
export function spellReply(reply: WireReply): string[] {
  // On a line of its own, a status or an error needs no quotes to show where it ends.
  if ('text' in reply && '+-'.includes(reply.type) && /^[!#-~]([ -~]*[!-~])?$/.test(reply.text ?? '')) {
    return [reply.type + reply.text];
  }
  return wrap(reply, LINE_WIDTH);
}

export function spellOnOneLine(reply: WireReply): string {
  if ('items' in reply)
    return `${AGGREGATE_NAMES.get(reply.type)}[${reply.items.map(spellOnOneLine).join(' ')}]`;
  const { type, text } = reply;
  if (text === null) return type === '$' ? 'nil' : 'nil-array';
  if (type === VARYING) return `<${text}>`;
  const isBare = !'$=!'.includes(type) && /^[\w.+-]*$/.test(text);
  return (TYPE_NAMES.get(type) ?? type) + (isBare ? text : quote(text));
}

/** Sorts the elements of an aggregate, keeping each run of `groupSize` (and each pair of a map) together. */
export function sortReply(reply: WireReply, groupSize: number): WireReply {
  if (!('items' in reply)) return reply;
  const size = holdsPairs(reply.type) ? 2 : groupSize;
  const groups = Array.from({ length: Math.ceil(reply.items.length / size) }, (_, index) => {
    const items = reply.items.slice(index * size, (index + 1) * size);
    return { items, spelling: items.map(spellOnOneLine).join(' ') };
  });
  groups.sort((a, b) => Number(a.spelling > b.spelling) - Number(a.spelling < b.spelling));
  return { type: reply.type, items: groups.flatMap((group) => group.items) };
}

const VARYING_NAMES = new Map([
  ['$', 'string'],
  ['+', 'status'],
  [':', 'integer'],
  [',', 'double'],
  ['=', 'verbatim'],
]);

/** Keeps a reply's shape, nils and errors, and puts each other value's type in its place. */
export function maskReply(reply: WireReply): WireReply {
  if ('items' in reply) return { type: reply.type, items: reply.items.map(maskReply) };
  const name = VARYING_NAMES.get(reply.type);
  return name === undefined || reply.text === null ? reply : { type: VARYING, text: name };
}

function wrap(reply: WireReply, width: number): string[] {
  const oneLine = spellOnOneLine(reply);
  if (oneLine.length <= width || !('items' in reply)) return [oneLine];

  const innerWidth = width - INDENT.length;
  const lines: string[] = [];
  let lastLineHasRoom = false;
  for (const item of reply.items) {
    const itemLines = wrap(item, innerWidth);
    const joined = `${lines.at(-1)} ${itemLines[0]}`;
    if (lastLineHasRoom && itemLines.length === 1 && joined.length <= innerWidth)
      lines[lines.length - 1] = joined;
    else lines.push(...itemLines);
    lastLineHasRoom = itemLines.length === 1;
  }
  return [`${AGGREGATE_NAMES.get(reply.type)}[`, ...lines.map((line) => INDENT + line), ']'];
}
