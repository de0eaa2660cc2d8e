import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import { acceptsArgumentCount } from '../catalog/commands';
import { integerArgument } from '../commands/arguments';
import { briefReply, briefRequest } from '../protocol/brief';
import { isErrorReply, type Protocol, type Reply } from '../protocol/reply';
import { Call, NO_REPLY } from '../server/call';
import type { Command } from '../server/command-table';
import { OUT_OF_MEMORY } from '../server/dispatch';
import { TARGETS } from '../server/propagation';
import { MASTER_DOWN } from '../server/role';
import { run } from '../server/run';
import type { Interpreter } from './interpreter';
import { ReplyReader } from './replies';
import type { Sandbox } from './sandbox';
import type { ScriptFlags } from './shebang';

const NOT_ALLOWED_STALE =
  "MASTERDOWN Link with MASTER is down, replica-serve-stale-data is set to 'no' and 'allow-stale' flag is not " +
  'set on the script.';

/** A cached script, or a function. */
export interface Routine {
  /** A script's is its digest. */
  readonly name: Bytes;
  readonly flags: ScriptFlags | null;
  /** Compiles it first if this sandbox has not seen it. */
  referenceIn(sandbox: Sandbox): number;
}

export function keyCountOf({ argv }: Call, ifNotANumber?: Bytes): number {
  const count = integerArgument(argv[2], ifNotANumber);
  if (count > argv.length - 3) fail("ERR Number of keys can't be greater than number of args");
  if (count < 0) fail("ERR Number of keys can't be negative");
  return count;
}

/** One run of a script or function, from its checks to its reply. */
export class ScriptRun {
  private readonly isReadOnly: boolean;
  private hasWritten = false;

  constructor(
    private readonly call: Call,
    private readonly routine: Routine,
    private readonly interpreter: Interpreter,
  ) {
    const { flags } = routine;
    this.isReadOnly = call.command.isReadOnly || flags?.has('no-writes') === true;
    if (flags?.has('no-cluster') && call.server.cluster !== null) {
      fail("ERR Can not run script on cluster, 'no-cluster' flag is set.");
    }
    this.checkRole();
    if (flags === null || flags.has('no-writes')) return;
    if (call.command.isReadOnly) fail('ERR Can not execute a script with write flag using *_ro command.');
    if (this.isOutOfMemory) {
      fail("OOM allow-oom flag is not set on the script, can not run it when used memory > 'maxmemory'");
    }
  }

  /** The protocol in which the script sees its commands' replies. */
  get protocol(): Protocol {
    return this.call.client.protocol;
  }

  set protocol(version: Protocol) {
    this.call.client.protocol = version;
  }

  /** A script finds its keys and arguments in KEYS and ARGV, and a function in its parameters. */
  start(keyCount: number, passing: 'globals' | 'parameters'): Reply {
    const { argv, server } = this.call;
    this.protocol = 2;
    return this.interpreter.use((sandbox) => {
      const { lua } = sandbox;
      lua.pushKept(this.routine.referenceIn(sandbox));
      lua.push(argv.slice(3, 3 + keyCount));
      lua.push(argv.slice(3 + keyCount));
      if (passing === 'globals') {
        sandbox.popIntoGlobal('ARGV');
        sandbox.popIntoGlobal('KEYS');
      }
      sandbox.run = this;
      try {
        return this.finish(sandbox, sandbox.call());
      } finally {
        sandbox.run = null;
        server.propagation.targets = TARGETS.all;
      }
    });
  }

  /** `redis.call` */
  execute(argv: readonly Bytes[]): Reply {
    const { server, client } = this.call;
    const command = server.commands.calledBy(argv);
    if (command === undefined) return server.countedError('ERR Unknown Redis command called from script');
    const refusal = this.check(command, argv) ?? this.checkSlot(command, argv);
    if (refusal !== null) {
      command.stats.rejected++;
      return server.countedError(refusal);
    }
    this.hasWritten ||= command.declaration.flags.includes('write');
    const [reply = null] = this.interpreter.charge(() =>
      client.collectReplies(() => {
        const returned = run(new Call(server, client, command, argv));
        if (returned !== NO_REPLY) client.send(returned);
      }),
    );
    server.runtime.probe?.noticed(client, {
      kind: 'call',
      line: briefRequest(argv),
      reply: briefReply(reply),
      isError: isErrorReply(reply),
    });
    return reply;
  }

  /** Whether the caller's ACL user may run this, or null if it is no command. */
  isPermitted(argv: readonly Bytes[]): boolean | null {
    const { server, client } = this.call;
    const command = server.commands.calledBy(argv);
    if (command === undefined) return null;
    return client.user.check(command.declaration, argv) === null;
  }

  propagateTo(targets: number): void {
    this.call.server.propagation.targets = targets;
  }

  /** Dispatch checks the same, but not for a script that the same transaction loads or a role that it changes. */
  private checkRole(): void {
    const { server, client, keyspace } = this.call;
    const { flags } = this.routine;
    if (server.role.isStale && flags?.has('allow-stale') !== true) {
      fail(flags === null ? MASTER_DOWN : NOT_ALLOWED_STALE);
    }
    const refusal = flags === null || flags.has('no-writes') ? null : server.role.refusalOfWrites(client);
    if (refusal === null) return;
    fail(
      keyspace.followsMaster ? 'READONLY Can not run script with write flag on readonly replica' : refusal,
    );
  }

  private get isOutOfMemory(): boolean {
    const { server } = this.call;
    return server.isOutOfMemory && server.settings.maxmemory > 0 && !this.routine.flags?.has('allow-oom');
  }

  /** The reason why the script may not run this command, if there is one. The order of the checks is Redis's. */
  private check(command: Command, argv: readonly Bytes[]): Bytes | null {
    const { server, client } = this.call;
    const { declaration } = command;
    if (!acceptsArgumentCount(declaration, argv.length)) {
      return 'ERR Wrong number of args calling Redis command from script';
    }
    // Even DEBUG cannot let a script start another.
    const isExempt = server.allowsAnyCommandInScripts && declaration.group !== 'scripting';
    if (declaration.flags.includes('noscript') && !isExempt) {
      return 'ERR This Redis command is not allowed from script';
    }
    if (server.role.isStale && command.needsFreshData)
      return 'ERR Can not execute the command on a stale replica';
    const denial = server.acl.check(client, command, argv, 'script');
    if (denial !== null) return denial;
    if (this.isReadOnly && command.mayReplicate)
      return 'ERR Write commands are not allowed from read-only scripts.';
    const diskError = client.isObeyed ? null : server.snapshots.diskError;
    const refusal =
      command.isWrite && !this.hasWritten ? (server.role.refusalOfWrites(client) ?? diskError) : null;
    if (refusal !== null) return refusal;
    if (!command.mayGrowMemory) return null;
    // Nothing can be rolled back, so a script that has begun to write is allowed to finish.
    return this.isOutOfMemory && !this.hasWritten ? OUT_OF_MEMORY : server.checkCapacity(0);
  }

  /** A script without a shebang may use keys of several slots, so long as this node serves them all. */
  private checkSlot(command: Command, argv: readonly Bytes[]): Bytes | null {
    const { server, client } = this.call;
    const maySpanSlots = this.routine.flags?.has('allow-cross-slot-keys') ?? true;
    return server.cluster?.routeInScript(client, command, argv, maySpanSlots) ?? null;
  }

  private finish({ lua }: Sandbox, failure: { place: Bytes | null } | null): Reply {
    const { server, command } = this.call;
    const { name } = this.routine;
    const reader = new ReplyReader(lua, this.protocol);
    let reply: Reply;
    if (failure === null) {
      reply = reader.read(lua.top);
    } else if (lua.type(-1) === 'table') {
      reply = reader.readError(
        lua.top,
        failure.place === null ? '' : ` script: ${name}, on ${failure.place}.`,
      );
    } else {
      const message = lua.string(-1) ?? 'execution failure';
      reply = reader.error(`ERR Error running script ${name}, ${message.slice(0, 100)}`, false);
    }
    if (reader.errors.length > 0) command.stats.failed++;
    for (const { text, isCounted } of reader.errors) if (!isCounted) server.countedError(text);
    return reply;
  }
}
