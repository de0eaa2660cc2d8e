import { lazy, type ReactNode, Suspense } from 'react';
import { formatNumber, plural } from '../../i18n';
import { type ViewDefinition, WEIGHT } from '../definition';
import { command } from '../kit';
import type { SentenceProps } from './Sentence';

const Sentence = lazy(() => import('./Sentence'));

/** Few visits get as far as a transaction or a subscription, so even the sentences are fetched on first use. */
function sentence({ picture, event }: SentenceProps): ReactNode {
  return (
    <Suspense>
      <Sentence picture={picture} event={event} />
    </Suspense>
  );
}

const sentences = {
  frame: sentence,
  live: (picture: SentenceProps['picture']) => sentence({ picture, event: null }),
};

export const clientsView: ViewDefinition<'clients'> = {
  name: 'clients',
  Component: lazy(() => import('./ClientsView')),
  text: {
    en: {
      ...sentences,
      title: 'Clients',
      omitted: (_, count) => plural(count, 'more step'),
      empty: 'Transactions, watched keys, blocked clients and subscribers appear here.',
      example: 'Run a transaction',
    },
    zh: {
      ...sentences,
      title: '客户端',
      omitted: (_, count) => `${formatNumber(count)} 步`,
      empty: '事务队列、被监视的键、阻塞的客户端和订阅者都会显示在这里。',
      example: '执行一个事务',
    },
  },
  subjects: { dicts: ['keyspace'] },
  // What a script does to its keys tells more than the fact that it is a script.
  weight: ({ event }) => (event.kind === 'call' ? WEIGHT.write : WEIGHT.purpose),
  pace: () => 0.8,
  changesWithTime: true,
  isEmpty: ({ clients, keys, channels }) =>
    keys.length + channels.length === 0 &&
    clients.length < 2 &&
    !clients.some((client) => client.transaction),
  example: ['MULTI', 'INCR example:orders', 'DECR example:stock', 'EXEC'].map((line) => command(line)),
};
