import type { EventClass } from './hooks';
import type { Server } from './server';

const LETTER_OF_CLASS: Record<EventClass, string> = {
  generic: 'g',
  string: '$',
  list: 'l',
  set: 's',
  hash: 'h',
  zset: 'z',
  stream: 't',
  expired: 'x',
  evicted: 'e',
  'key-miss': 'm',
  new: 'n',
};

/** Publishes what happens to keys, as far as `notify-keyspace-events` asks (`notifyKeyspaceEvent`). */
export function publishKeyspaceEvents({ hooks, config, settings, pubsub }: Server): void {
  let letters = settings['notify-keyspace-events'];
  config.watch('notify-keyspace-events', () => (letters = settings['notify-keyspace-events']));
  hooks.keyEvent.push((db, key, eventClass, event) => {
    if (letters === '' || !letters.includes(LETTER_OF_CLASS[eventClass])) return;
    if (letters.includes('K')) pubsub.publish(`__keyspace@${db}__:${key}`, event);
    if (letters.includes('E')) pubsub.publish(`__keyevent@${db}__:${event}`, key);
  });
}
