import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import type { LabAction } from '../../engine/world/lab';
import type { NetworkAction } from '../../engine/world/network/move';
import { type Language, useLanguage } from '../i18n';

type Describe = (move: unknown, language: Language) => string;

const modules = import.meta.glob<Describe>(['./*/describe-move.ts', '../network/describe-move.ts'], {
  import: 'describeMove',
});

const LABELS = new Map<string, ComponentType<{ move: unknown }>>(
  Object.entries(modules).map(([path, load]) => [
    path.split('/')[1],
    lazy(async () => {
      const describe = await load();
      return {
        default: function Label({ move }) {
          return describe(move, useLanguage());
        },
      };
    }),
  ]),
);

/** A move of a lab or of the network in a few words, for the timeline and a lesson's scripts. */
export function MoveLabel({ action }: { action: LabAction | NetworkAction }): ReactNode {
  const Label = LABELS.get(action.kind === 'lab' ? action.lab : action.kind);
  return <Suspense fallback="…">{Label && <Label move={action.move} />}</Suspense>;
}
