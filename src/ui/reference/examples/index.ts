import type { CommandDeclaration } from '../../../engine/catalog/declaration';
import { CLIENT_AND_SERVER_EXAMPLES } from './clients-and-server';
import { COLLECTION_EXAMPLES } from './collections';
import { type ExampleLine, type Examples, readExample } from './example';
import { KEY_EXAMPLES, STRING_EXAMPLES } from './keys-and-strings';
import { PLACE_AND_STREAM_EXAMPLES } from './places-and-streams';

const EXAMPLES: Examples = {
  ...KEY_EXAMPLES,
  ...STRING_EXAMPLES,
  ...COLLECTION_EXAMPLES,
  ...PLACE_AND_STREAM_EXAMPLES,
  ...CLIENT_AND_SERVER_EXAMPLES,
};

/** Empty for a command that has none. */
export function exampleOf({ name }: CommandDeclaration): ExampleLine[] {
  return readExample(EXAMPLES[name] ?? []);
}
