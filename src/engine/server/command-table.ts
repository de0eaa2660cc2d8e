import { type Bytes, upToNul } from '../base/bytes';
import { NotLoaded, wrongArity } from '../base/errors';
import { COMMANDS, isSubcommand, subcommandsOf } from '../catalog/commands';
import type { CommandDeclaration } from '../catalog/declaration';
import type { Call, Handler } from './call';
import type { Histogram } from './histogram';

export class CommandStats {
  calls = 0;
  micros = 0;
  /** Refused before it ran, and ran but answered with an error. */
  rejected = 0;
  failed = 0;
  histogram: Histogram | null = null;
}

/** What dispatch must know of a request before it runs. */
export type Traits = Pick<
  Command,
  'mayGrowMemory' | 'mayReplicate' | 'isReadOnly' | 'isWrite' | 'needsFreshData'
>;

/** A declaration bound to its handler, with the flags that every dispatch asks about. */
export class Command {
  readonly name: string;
  readonly mayGrowMemory: boolean;
  readonly isReadOnly: boolean;
  readonly isWrite: boolean;
  /** It writes, or in some other way may send something to replicas. */
  readonly mayReplicate: boolean;
  /** A replica may refuse it while the link to its master is down. */
  readonly needsFreshData: boolean;
  readonly isMonitored: boolean;
  readonly isProtected: boolean;
  readonly touchesArbitraryKeys: boolean;
  /** By lower-case name; null unless this is a container, such as CONFIG. */
  subcommands: Map<string, Command> | null = null;
  stats = new CommandStats();

  constructor(
    readonly declaration: CommandDeclaration,
    public handler: Handler,
  ) {
    this.name = declaration.name;
    this.mayGrowMemory = declaration.flags.includes('denyoom');
    this.isReadOnly = declaration.flags.includes('readonly');
    this.isWrite = declaration.flags.includes('write');
    this.mayReplicate = this.isWrite || declaration.flags.includes('may_replicate');
    this.needsFreshData = !declaration.flags.includes('stale');
    this.isMonitored = !declaration.flags.includes('admin') && !declaration.flags.includes('skip_monitor');
    this.isProtected = declaration.flags.includes('protected');
    this.touchesArbitraryKeys = declaration.flags.includes('touches_arbitrary_keys');
  }
}

/** The handler of a container, such as CONFIG, which does nothing by itself. */
function needsSubcommand({ command }: Call): never {
  throw wrongArity(command.name);
}

export class CommandTable {
  /** Every command and subcommand. */
  all: readonly Command[] = [];
  /** Under the lower-case and the upper-case name, so that the usual spellings need no conversion. */
  private readonly byName = new Map<string, Command>();
  private latestName: Bytes = '';
  private latest: Command | undefined;

  /** `handlers` may grow later. */
  constructor(private handlers: ReadonlyMap<string, Handler>) {
    this.offer(COMMANDS);
  }

  /** Replaces the whole table, as a Sentinel does. Its `own` handlers take the place of the usual ones. */
  offerOnly(declarations: readonly CommandDeclaration[], own: ReadonlyMap<string, Handler>): void {
    this.handlers = new Map([...this.handlers, ...own]);
    this.byName.clear();
    this.offer(declarations);
  }

  /** Both names are in lower case. With an empty new name, the command can no longer be called. */
  rename(from: Bytes, to: Bytes): void {
    const command = this.byName.get(from)!;
    this.byName.delete(from);
    this.byName.delete(from.toUpperCase());
    if (to === '') this.all = this.all.filter(({ name }) => name.split('|')[0] !== command.name);
    else this.byName.set(to, command);
    this.latestName = '';
    this.latest = undefined;
  }

  private offer(declarations: readonly CommandDeclaration[]): void {
    this.all = declarations.map((declaration) => {
      const bindLate: Handler = (call) => this.bind(call.command)(call);
      const fallback = subcommandsOf(declaration).length > 0 ? needsSubcommand : bindLate;
      return new Command(declaration, this.handlers.get(declaration.name) ?? fallback);
    });
    for (const command of this.all) {
      if (isSubcommand(command.declaration)) {
        const [container, name] = command.name.split('|');
        (this.byName.get(container)!.subcommands ??= new Map()).set(name, command);
      } else {
        this.byName.set(command.name, command).set(command.name.toUpperCase(), command);
      }
    }
  }

  /** Gives a command its handler if that has arrived since the table was made. Throws `NotLoaded` if it has not. */
  bind(command: Command): Handler {
    const handler = this.handlers.get(command.name);
    if (handler === undefined) throw new NotLoaded(`The code of ${command.name} is not loaded`);
    return (command.handler = handler);
  }

  /** A top-level command, in any letter case. */
  named(name: Bytes): Command | undefined {
    // Clients repeat themselves, and comparing a fresh string is cheaper than hashing it.
    if (name === this.latestName) return this.latest;
    const command = this.byName.get(name) ?? this.byName.get(name.toLowerCase());
    if (command === undefined) return undefined;
    this.latestName = name;
    return (this.latest = command);
  }

  /** The command that these arguments call. A container with nothing after it stands for itself. */
  calledBy(argv: readonly Bytes[]): Command | undefined {
    const command = this.named(argv[0]);
    if (command === undefined || command.subcommands === null || argv.length === 1) return command;
    return command.subcommands.get(argv[1].toLowerCase());
  }

  /** Redis's error for arguments that `calledBy` does not recognise. */
  describeUnknown(argv: readonly Bytes[]): Bytes {
    const clip = (argument: Bytes, length = 128): Bytes => upToNul(argument.slice(0, length));
    if (this.named(argv[0]) !== undefined) {
      return `ERR unknown subcommand '${clip(argv[1])}'. Try ${argv[0].toUpperCase()} HELP.`;
    }
    let shown = '';
    for (let index = 1; index < argv.length && shown.length < 128; index++) {
      shown += `'${clip(argv[index], 128 - shown.length)}' `;
    }
    return `ERR unknown command '${clip(argv[0])}', with args beginning with: ${shown}`;
  }
}
