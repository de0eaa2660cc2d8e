import { type Bytes, upToNul } from '../../base/bytes';
import { fail, SYNTAX_ERROR } from '../../base/errors';
import type { Call } from '../../server/call';
import { integerArgument, OptionReader } from '../arguments';

export interface SortOptions {
  isDescending: boolean;
  isAlphabetic: boolean;
  /** A BY pattern without a `*` gives every element the same weight, so nothing is sorted. */
  keepsOrder: boolean;
  by: Bytes | null;
  gets: Bytes[];
  offset: number;
  /** Negative for no limit. */
  count: number;
  destination: Bytes | null;
}

/** A pattern can name any key, so the usual checks of a command's keys cannot cover it. */
function checkPatternAllowed({ server, client, command, argv }: Call, option: string): void {
  if (server.settings['cluster-enabled']) fail(`ERR ${option} option of SORT denied in Cluster mode.`);
  if (!client.user.mayReadEveryKey(command.declaration, argv)) {
    fail(`ERR ${option} option of SORT denied due to insufficient ACL permissions.`);
  }
}

export function readSortOptions(call: Call, mayStore: boolean): SortOptions {
  const options: SortOptions = {
    isDescending: false,
    isAlphabetic: false,
    keepsOrder: false,
    by: null,
    gets: [],
    offset: 0,
    count: -1,
    destination: null,
  };
  const reader = new OptionReader(call.argv, 2);
  while (reader.remaining > 0) {
    const name = reader.keyword();
    if (name === 'asc' || name === 'desc') {
      options.isDescending = name === 'desc';
    } else if (name === 'alpha') {
      options.isAlphabetic = true;
    } else if (name === 'limit' && reader.remaining >= 2) {
      options.offset = Math.max(integerArgument(reader.value()), 0);
      options.count = integerArgument(reader.value());
    } else if (name === 'store' && mayStore) {
      options.destination = reader.value();
    } else if (name === 'by') {
      options.by = reader.value();
      if (upToNul(options.by).includes('*')) checkPatternAllowed(call, 'BY');
      else options.keepsOrder = true;
    } else if (name === 'get') {
      options.gets.push(reader.value());
      checkPatternAllowed(call, 'GET');
    } else {
      throw SYNTAX_ERROR;
    }
  }
  return options;
}
