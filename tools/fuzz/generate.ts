import type { Bytes } from '../../src/engine/base/bytes';
import type { Random } from '../../src/engine/base/random';
import { COMMANDS, subcommandsOf } from '../../src/engine/catalog/commands';
import type { CommandDeclaration } from '../../src/engine/catalog/declaration';
import { type Grammar, grammarOf, type Part } from '../../src/engine/catalog/grammar';
import { ODD_WORDS, pick, valueFor } from './vocabulary';

const DAMAGED_SHARE = 0.12;

/** These groups speak of the server and its connections, which differ between two processes. Cases cover them. */
const NOT_ABOUT_DATA = new Set(['server', 'cluster', 'connection', 'pubsub', 'scripting', 'transactions']);
const ALSO_FUZZED = new Set(['dbsize', 'swapdb', 'echo', 'publish']);
/** Another server, our own words, a long self-test, and a write of what chance picked. */
const LEFT_OUT = /^(migrate|wait|pfselftest|spop|.*\|help)$/;
/** Tried more often, so that there is data for the rest to work on. */
const BUILDERS = /^(set|rpush|hset|sadd|zadd|xadd|geoadd|pfadd|setbit|xgroup\|create|xreadgroup)$/;

export const FUZZED = COMMANDS.filter(
  (command) =>
    (!NOT_ABOUT_DATA.has(command.group) || ALSO_FUZZED.has(command.name)) &&
    subcommandsOf(command).length === 0 &&
    !LEFT_OUT.test(command.name),
);

const WEIGHTED = FUZZED.flatMap((command) => {
  const entry = { command, grammar: grammarOf(command) };
  return new Array<typeof entry>(BUILDERS.test(command.name) ? 6 : 1).fill(entry);
});

/** A call that follows its command's declared grammar or, now and then, a damaged one. */
export function generateCommand(random: Random): { command: CommandDeclaration; argv: Bytes[] } {
  const { command, grammar } = pick(random, WEIGHTED);
  const name = command.name.split('|');
  const rest = new Speller(random, command).spell(grammar);
  if (random.fraction() < DAMAGED_SHARE) damage(random, rest);
  return { command, argv: [...name, ...rest] };
}

function damage(random: Random, words: Bytes[]): void {
  const place = random.below(words.length + 1);
  const inserted = pick(random, [[], [pick(random, ODD_WORDS)], words.slice(-2)]);
  words.splice(place, random.below(2), ...inserted);
}

class Speller {
  /** Keys, their weights and their stream IDs must agree in number, so all of a call's lists have one length. */
  private readonly listLength: number;

  constructor(
    private readonly random: Random,
    private readonly command: CommandDeclaration,
  ) {
    this.listLength = pick(random, [1, 1, 2, 2, 3, 6]);
  }

  spell(grammar: Grammar): Bytes[] {
    return grammar.flatMap((part) => this.spellPart(part));
  }

  private spellPart(part: Part): Bytes[] {
    const { random } = this;
    switch (part.kind) {
      case 'token':
        // A stream ID of * is the time of day.
        if (part.text === '*') return [`${random.below(25)}-*`];
        return [random.fraction() < 0.3 ? part.text.toLowerCase() : part.text];
      case 'value':
        return [part.name === 'numkeys' ? String(this.listLength) : valueFor(random, this.command, part)];
      case 'choice':
        return part.optional && random.fraction() < 0.6 ? [] : this.spell(pick(random, part.branches));
      case 'repeat':
        return Array.from({ length: this.listLength }, () => this.spellPart(part.part)).flat();
    }
  }
}
