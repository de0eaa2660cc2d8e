import type { QuicklistNodePicture, QuicklistPicture } from '../../../../engine/frames/quicklist';
import type { ValueEvent } from '../../../../engine/frames/value';
import type { Meaning } from '../../../theme/meaning';

/** What an event highlights. An element also gets a sign, so that colour is not the only clue. */
export interface Marks {
  node: (node: QuicklistNodePicture) => Meaning | undefined;
  element: (index: number) => { meaning: Meaning; sign: string };
}

export function nearest<Item>(items: Item[], distance: (item: Item) => number): Item[] {
  return items.toSorted((a, b) => distance(a) - distance(b));
}

/** The node that holds the picture's position. An emptied list has none. */
export function focusOf({ nodes, position }: QuicklistPicture): QuicklistNodePicture | undefined {
  return nodes.find(({ start, length }) => position <= start + length);
}

export function marksOf(picture: QuicklistPicture, event: ValueEvent | null): Marks {
  const step = event?.kind === 'quicklist' ? event : null;
  const focus = focusOf(picture);
  return {
    node: (node) => {
      if (step === null) return undefined;
      if ('serials' in step) return step.serials.includes(node.serial) ? 'moving' : undefined;
      if (node !== focus) return undefined;
      const isNew =
        step.what === 'push' ? step.isNewNode : step.what === 'insert' && step.into === 'new-node';
      if (isNew) return 'new';
      return step.what === 'read' ? 'examined' : undefined;
    },
    element: (index) => {
      if (step?.index === index) {
        if (step.what === 'push' || step.what === 'insert') return { meaning: 'new', sign: '+ ' };
        if (step.what === 'replace') return { meaning: 'examined', sign: '✎ ' };
      }
      if (step?.what === 'read') {
        const turn = step.reverse ? step.index - index : index - step.index;
        if (turn >= 0 && turn < step.count) return { meaning: 'examined', sign: '▸ ' };
      }
      return { meaning: 'rest', sign: '' };
    },
  };
}
