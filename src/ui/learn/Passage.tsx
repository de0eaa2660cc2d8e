import { lazy, type ReactNode, Suspense } from 'react';
import type { Block } from '../../lessons/prose';
import { OpenInEditor } from '../editor/OpenInEditor';
import { useMessages } from '../i18n';
import { MESSAGES } from './messages';
import styles from './Passage.module.css';
import { RunBox } from './Script';
import { Text } from './Text';

const Chart = lazy(async () => ({ default: (await import('./Chart')).Chart }));
const EvictionRace = lazy(() => import('../workloads/EvictionRace'));
const SwapModel = lazy(() => import('./SwapModel'));

function Table({ rows: [header, ...rows] }: Extract<Block, { kind: 'table' }>): ReactNode {
  return (
    <table className={styles.table}>
      <thead>
        <tr>
          {header.map((cell, column) => (
            <th key={column}>
              <Text content={cell} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>
                <Text content={cell} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function PlainBlock({ block }: { block: Block }): ReactNode {
  const text = useMessages(MESSAGES);
  switch (block.kind) {
    case 'paragraph':
      return (
        <p>
          <Text content={block.content} />
        </p>
      );
    case 'list': {
      const List = block.ordered ? 'ol' : 'ul';
      return (
        <List className={styles.list}>
          {block.items.map((item, index) => (
            <li key={index}>
              <Passage blocks={item} />
            </li>
          ))}
        </List>
      );
    }
    case 'table':
      return <Table {...block} />;
    case 'listing':
      return (
        <figure className={styles.listing}>
          <figcaption>
            <b>{block.title}</b>{' '}
            {block.lua ? (
              <OpenInEditor className={styles.open} script={{ source: block.text, ...block.lua }} />
            ) : (
              text.notRun
            )}
          </figcaption>
          <pre tabIndex={0}>{block.text}</pre>
        </figure>
      );
    case 'readout':
      return (
        <dl className={styles.readout}>
          {block.items.map(({ label, value }, index) => (
            <div key={index}>
              <dt>
                <Text content={label} />
              </dt>
              <dd>
                <Text content={value} />
              </dd>
            </div>
          ))}
        </dl>
      );
    case 'chart':
      return (
        <Suspense>
          <Chart {...block} />
        </Suspense>
      );
    case 'race':
      return (
        <Suspense>
          <EvictionRace distribution={block.name} />
        </Suspense>
      );
    case 'swap':
      return (
        <Suspense>
          <SwapModel preset={block.name} />
        </Suspense>
      );
    case 'run':
      return <RunBox name={block.name} />;
    default:
      throw new Error(`A ${block.kind} box cannot stand inside another box.`);
  }
}

/** Any blocks but the boxes, which stand only at the top of a step. */
export function Passage({ blocks }: { blocks: Block[] }): ReactNode {
  return blocks.map((block, index) => <PlainBlock key={index} block={block} />);
}
