import { ACL_CATEGORIES, type AclCategory, type CommandDeclaration, type CommandGroup } from './declaration';

const CATEGORY_OF_GROUP: Record<CommandGroup, AclCategory | null> = {
  generic: 'keyspace',
  string: 'string',
  list: 'list',
  set: 'set',
  'sorted-set': 'sortedset',
  hash: 'hash',
  pubsub: null,
  transactions: 'transaction',
  connection: 'connection',
  server: null,
  scripting: 'scripting',
  hyperloglog: 'hyperloglog',
  cluster: null,
  sentinel: null,
  geo: 'geo',
  stream: 'stream',
  bitmap: 'bitmap',
};

/** All of a command's ACL categories, in the order in which Redis lists them. */
export function categoriesOf({ categories, group, flags }: CommandDeclaration): AclCategory[] {
  const found = new Set(categories ?? [CATEGORY_OF_GROUP[group]]);
  if (flags.includes('readonly') && !found.has('scripting')) found.add('read');
  if (flags.includes('admin')) found.add('dangerous');
  for (const flag of ['write', 'admin', 'pubsub', 'fast', 'blocking'] as const) {
    if (flags.includes(flag)) found.add(flag);
  }
  if (!found.has('fast')) found.add('slow');
  return ACL_CATEGORIES.filter((category) => found.has(category));
}
