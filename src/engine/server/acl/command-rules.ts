import type { Bytes } from '../../base/bytes';
import { categoriesOf } from '../../catalog/categories';
import { commandNamed, COMMANDS, isSubcommand, subcommandsOf } from '../../catalog/commands';
import { ACL_CATEGORIES, type AclCategory, type CommandDeclaration } from '../../catalog/declaration';
import { SENTINEL_COMMANDS } from '../../catalog/groups/sentinel';
import { refuseRule } from './rule-error';

export const UNKNOWN_NAME = 'Unknown command or category name in ACL';
const MEMBERS = new Map<AclCategory, CommandDeclaration[]>();

export function categoryNamed(name: Bytes): AclCategory | undefined {
  return ACL_CATEGORIES.find((category) => category === name.toLowerCase());
}

export function commandsIn(category: AclCategory): readonly CommandDeclaration[] {
  const members =
    MEMBERS.get(category) ?? COMMANDS.filter((command) => categoriesOf(command).includes(category));
  MEMBERS.set(category, members);
  return members;
}

function sign(isAllowed: boolean): string {
  return isAllowed ? '+' : '-';
}

/** Which commands may run: all or none, with exceptions. */
export class CommandRules {
  private readonly exceptions: Set<CommandDeclaration>;
  /** A command that is not allowed may still run with one of these as its first argument, as in `+select|0`. */
  private readonly firstArguments: Map<CommandDeclaration, readonly Bytes[]>;

  constructor(
    private readonly startsFromAll: boolean,
    original?: CommandRules,
  ) {
    this.exceptions = new Set(original?.exceptions);
    this.firstArguments = new Map(original?.firstArguments);
  }

  get allowsAll(): boolean {
    return this.startsFromAll && this.exceptions.size === 0;
  }

  copy(): CommandRules {
    return new CommandRules(this.startsFromAll, this);
  }

  allowsCall(command: CommandDeclaration, argv: readonly Bytes[]): boolean {
    return (
      this.allows(command) ||
      command.flags.includes('no_auth') ||
      (argv.length > 1 && this.hasFirstArgument(command, argv[1]))
    );
  }

  /** `name` is what follows the `+` or `-` of a rule. */
  apply(name: Bytes, isAllowed: boolean): void {
    if (name.startsWith('@')) {
      return this.setCategory(categoryNamed(name.slice(1)) ?? refuseRule(UNKNOWN_NAME), isAllowed);
    }
    const bar = name.lastIndexOf('|');
    if (isAllowed && bar >= 0) {
      const command = commandNamed(name.slice(0, bar)) ?? refuseRule(UNKNOWN_NAME);
      const argument = name.slice(bar + 1);
      if (isSubcommand(command)) refuseRule('Allowing first-arg of a subcommand is not supported');
      if (argument === '') refuseRule();
      if (subcommandsOf(command).length === 0) return this.addFirstArgument(command, argument);
    }
    this.set(commandNamed(name) ?? refuseRule(UNKNOWN_NAME), isAllowed);
  }

  /**
   * Redis 7.0 does not keep the rules as they were given. It works out others with the same effect: first the
   * categories that fit best, then single commands for whatever still differs.
   */
  describe(): Bytes {
    const { startsFromAll } = this;
    const rules = [`${sign(startsFromAll)}@all`];
    const described = new CommandRules(startsFromAll);
    const rest = this.copy();
    for (let category = rest.bestCategory(); category !== undefined; category = rest.bestCategory()) {
      rules.push(`${sign(!startsFromAll)}@${category}`);
      described.setCategory(category, !startsFromAll);
      rest.setCategory(category, startsFromAll);
    }
    for (const command of COMMANDS) {
      const isAllowed = this.allows(command);
      if (isAllowed !== described.allows(command)) {
        rules.push(sign(isAllowed) + command.name);
        described.set(command, isAllowed);
      }
      if (isAllowed) continue;
      for (const argument of this.firstArguments.get(command) ?? [])
        rules.push(`+${command.name}|${argument}`);
    }
    return rules.join(' ');
  }

  /** Of the categories that are mostly exceptions, the one with the fewest misfits, and then the largest. */
  private bestCategory(): AclCategory | undefined {
    if (this.exceptions.size === 0) return undefined;
    const candidates = ACL_CATEGORIES.map((category) => {
      const members = commandsIn(category);
      const fits = members.filter((command) => this.exceptions.has(command)).length;
      return { category, fits, misfits: members.length - fits };
    }).filter(({ fits, misfits }) => fits > misfits);
    return candidates.sort((a, b) => a.misfits - b.misfits || b.fits - a.fits).at(0)?.category;
  }

  private allows(command: CommandDeclaration): boolean {
    return this.startsFromAll !== this.exceptions.has(command);
  }

  private setCategory(category: AclCategory, isAllowed: boolean): void {
    const ofSentinels = SENTINEL_COMMANDS.filter((command) => categoriesOf(command).includes(category));
    for (const command of [...commandsIn(category), ...ofSentinels]) this.set(command, isAllowed);
  }

  private set(command: CommandDeclaration, isAllowed: boolean): void {
    this.firstArguments.delete(command);
    for (const each of [command, ...subcommandsOf(command)]) {
      if (isAllowed === this.startsFromAll) this.exceptions.delete(each);
      else this.exceptions.add(each);
    }
  }

  private hasFirstArgument(command: CommandDeclaration, argument: Bytes): boolean {
    return (
      this.firstArguments.get(command)?.some((own) => own.toLowerCase() === argument.toLowerCase()) ?? false
    );
  }

  private addFirstArgument(command: CommandDeclaration, argument: Bytes): void {
    if (this.hasFirstArgument(command, argument)) return;
    this.firstArguments.set(command, [...(this.firstArguments.get(command) ?? []), argument]);
  }
}
