import type { List, ListItem, Node, PhrasingContent, RootContent } from 'mdast';
import type { ContainerDirective, LeafDirective } from 'mdast-util-directive';
import {
  type Block,
  CHART_UNITS,
  CLAIM_VERDICTS,
  type Inline,
  RACE_SPREADS,
  SWAP_PRESETS,
  type TaskBlock,
} from '../../src/lessons/prose.ts';

export function mistake(node: Node, message: string): Error {
  return new Error(`Line ${node.position?.start.line}: ${message}`);
}

/** Turns Markdown's syntax tree into a lesson's blocks, and refuses what the player could not show. */
export class BlockReader {
  constructor(private readonly source: string) {}

  blocks(nodes: readonly RootContent[]): Block[] {
    return nodes.map((node) => this.block(node));
  }

  inlines(nodes: readonly PhrasingContent[]): Inline[] {
    const joined: Inline[] = [];
    for (const inline of nodes.map((node) => this.inline(node))) {
      const last = joined.at(-1);
      if (typeof inline === 'string' && typeof last === 'string') joined[joined.length - 1] = last + inline;
      else joined.push(inline);
    }
    return joined;
  }

  plainText(nodes: readonly PhrasingContent[]): string {
    const [text, ...rest] = this.inlines(nodes);
    if (typeof text !== 'string' || rest.length > 0) throw mistake(nodes[0], 'Use plain text here.');
    return text;
  }

  private inline(node: PhrasingContent): Inline {
    switch (node.type) {
      case 'text':
        return node.value;
      case 'inlineCode':
        return { kind: 'code', text: node.value };
      case 'strong':
      case 'emphasis':
        return { kind: node.type, content: this.inlines(node.children) };
      case 'link':
        return { kind: 'link', url: node.url, content: this.inlines(node.children) };
      case 'textDirective':
        // The parser takes the second half of `user:name` or `12:30` for a directive.
        return this.source.slice(node.position!.start.offset, node.position!.end.offset);
      default:
        throw mistake(node, `A lesson cannot hold ${node.type}.`);
    }
  }

  private block(node: RootContent): Block {
    switch (node.type) {
      case 'paragraph':
        return { kind: 'paragraph', content: this.inlines(node.children) };
      case 'list':
        return {
          kind: 'list',
          ordered: node.ordered === true,
          items: node.children.map((item) => this.blocks(item.children)),
        };
      case 'table':
        return {
          kind: 'table',
          rows: node.children.map((row) => row.children.map((cell) => this.inlines(cell.children))),
        };
      case 'code':
        if (!node.meta) throw mistake(node, 'Give the listing a title after its language.');
        return {
          kind: 'listing',
          text: node.value,
          ...(node.lang === 'lua' ? luaHeading(node.meta) : { title: node.meta }),
        };
      case 'leafDirective':
        if (node.name === 'race') return { kind: 'race', name: this.oneOf(RACE_SPREADS, node) };
        if (node.name === 'swap') return { kind: 'swap', name: this.oneOf(SWAP_PRESETS, node) };
        if (node.name !== 'run') throw mistake(node, `::${node.name} does not belong here.`);
        return { kind: 'run', name: this.plainText(node.children) };
      case 'containerDirective':
        return this.box(node);
      default:
        throw mistake(node, `A lesson cannot hold ${node.type} here.`);
    }
  }

  private oneOf<Name extends string>(names: readonly Name[], node: LeafDirective): Name {
    const name = names.find((each) => each === this.plainText(node.children));
    if (!name) throw mistake(node, `A ${node.name} is one of ${names.join(', ')}.`);
    return name;
  }

  private box(node: ContainerDirective): Block {
    const inner = node.children.find((child) => child.type === 'containerDirective');
    if (inner) throw mistake(inner, 'A box cannot stand inside another.');
    switch (node.name) {
      case 'predict':
        return this.predict(node);
      case 'task':
        return this.task(node);
      case 'claim':
        return this.claim(node);
      case 'chart':
        return this.chart(node);
      case 'readout':
        return this.readout(node);
      default:
        throw mistake(node, `:::${node.name} does not belong here.`);
    }
  }

  private predict(node: ContainerDirective): Block {
    const { before, list, after } = aroundList(node);
    if (after.length > 0) throw mistake(after[0], 'A prediction ends with its options.');
    const options = list.children.map((item) => {
      if (item.children.length < 2) throw mistake(item, 'Every option needs its explanation.');
      return { ...this.labelled(item), explanation: this.blocks(item.children.slice(1)) };
    });
    return { kind: 'predict', question: this.blocks(before), options };
  }

  private task(node: ContainerDirective): Block {
    const { before, list, after } = aroundList(node);
    const named = (name: string): LeafDirective[] =>
      after.flatMap((child) => (child.type === 'leafDirective' && child.name === name ? [child] : []));
    const hints = named('hint').map((hint) => this.inlines(hint.children));
    const misses = named('miss');
    const [done] = named('done');
    if (hints.length === 0 || !done || after.length !== misses.length + hints.length + 1) {
      throw mistake(node, 'After its goals a task has one or more ::hint and one ::done.');
    }
    const goals: TaskBlock['goals'] = list.children.map((item) => this.labelled(item));
    for (const miss of misses) {
      const goal = goals.find(({ id }) => id === miss.attributes?.id);
      if (!goal || goal.miss) throw mistake(miss, 'End each ::miss with the {#id} of a different goal.');
      goal.miss = this.inlines(miss.children);
    }
    return { kind: 'task', intro: this.blocks(before), goals, hints, done: this.inlines(done.children) };
  }

  private claim(node: ContainerDirective): Block {
    const [label, ...truth] = node.children;
    const verdict = CLAIM_VERDICTS.find((name) => name === node.attributes?.class);
    if (!verdict || label?.type !== 'paragraph' || !label.data?.directiveLabel) {
      throw mistake(node, 'Write :::claim[what is said]{.wrong}, {.outdated} or {.misleading}.');
    }
    return { kind: 'claim', verdict, claim: this.inlines(label.children), truth: this.blocks(truth) };
  }

  private readout(node: ContainerDirective): Block {
    const items = aroundList(node).list.children.map((item) => {
      const label = this.firstLine(item);
      const value = label.pop();
      if (typeof value !== 'object' || value.kind !== 'strong') {
        throw mistake(item, 'An item of a readout ends with its value in bold.');
      }
      return { label, value: value.content };
    });
    return { kind: 'readout', items };
  }

  private chart(node: ContainerDirective): Block {
    const { before, list } = aroundList(node);
    const [title] = before;
    const { x, log, band, unit: unitName = 'count' } = node.attributes ?? {};
    const unit = CHART_UNITS.find((name) => name === unitName);
    const [axis, ...lines] = list.children.map((item) => this.labelled(item));
    if (title?.type !== 'paragraph' || axis.id !== x || lines.length === 0 || !unit) {
      throw mistake(
        node,
        `Write :::chart[title]{x=name unit=${CHART_UNITS.join('|')}}, then list x and the lines.`,
      );
    }
    return {
      kind: 'chart',
      title: this.plainText(title.children),
      x,
      xLabel: axis.label.filter((part) => typeof part === 'string').join(''),
      unit,
      log: log ?? '',
      band: Number(band ?? 0),
      lines,
    };
  }

  /** Reads `- id: Label`. */
  private labelled(item: ListItem): { id: string; label: Inline[] } {
    const [start, ...rest] = this.firstLine(item);
    const match = typeof start === 'string' ? /^([\w-]+): (.*)$/s.exec(start) : null;
    if (!match) throw mistake(item, 'Begin the item with its id, a colon and a space.');
    return { id: match[1], label: [match[2], ...rest] };
  }

  private firstLine(item: ListItem): Inline[] {
    const [first] = item.children;
    if (first?.type !== 'paragraph') throw mistake(item, 'Begin the item with text.');
    return this.inlines(first.children);
  }
}

/** Reads `Title KEYS a b ARGV 1 2`. Either list may be left out. */
function luaHeading(meta: string): { title: string; lua: { keys: string[]; args: string[] } } {
  const [, title, keys, args] = /^(.*?)(?: KEYS (.*?))?(?: ARGV (.*))?$/.exec(meta)!;
  return { title, lua: { keys: keys?.split(' ') ?? [], args: args?.split(' ') ?? [] } };
}

function aroundList(node: ContainerDirective): { before: RootContent[]; list: List; after: RootContent[] } {
  const index = node.children.findLastIndex((child) => child.type === 'list');
  if (index < 0) throw mistake(node, `:::${node.name} needs a list.`);
  const { children } = node;
  return {
    before: children.slice(0, index),
    list: children[index] as List,
    after: children.slice(index + 1),
  };
}
