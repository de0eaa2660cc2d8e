import type { Bytes } from '../base/bytes';
import { fail } from '../base/errors';
import type { Server } from '../server/server';
import { sdsBytes } from '../structures/sds';
import type { Interpreter } from './interpreter';
import type { Sandbox } from './sandbox';
import type { Routine } from './script-run';
import { sha1Hex } from './sha1';
import { parseScript } from './shebang';

/** Its digest as a string, a dict entry and a bucket, and the two structures around its source. */
const OVERHEAD_BYTES = 48 + 24 + 8 + 16 + 16;

/** The scripts that EVAL and SCRIPT LOAD have seen. Redis 7.0 keeps them all until SCRIPT FLUSH. */
export class ScriptCache {
  private readonly byDigest = new Map<string, Routine>();
  /** Spares EVAL the digest of a script that it knows. */
  private readonly bySource = new Map<Bytes, Routine>();

  constructor(
    private readonly server: Server,
    readonly interpreter: Interpreter,
  ) {}

  find(digest: Bytes): Routine | undefined {
    return this.byDigest.get(digest.toLowerCase());
  }

  add(source: Bytes): Routine {
    const known = this.bySource.get(source);
    if (known !== undefined) return known;
    const bytes = OVERHEAD_BYTES + sdsBytes(source.length);
    const refusal = this.server.checkCapacity(bytes);
    if (refusal !== null) fail(refusal);

    const { flags, code } = parseScript(source);
    const script: Routine = {
      name: sha1Hex(source),
      flags,
      referenceIn: (sandbox) => sandbox.references.get(script) ?? compile(sandbox, script, code),
    };
    this.interpreter.use(script.referenceIn);
    this.byDigest.set(script.name, script);
    this.bySource.set(source, script);
    this.account(1, bytes);
    return script;
  }

  flush(): void {
    const { scripts, scriptBytes } = this.server.scriptingFigures;
    this.account(-scripts, -scriptBytes);
    this.byDigest.clear();
    this.bySource.clear();
    this.interpreter.reset();
  }

  private account(count: number, bytes: number): void {
    this.server.scriptingFigures.scripts += count;
    this.server.scriptingFigures.scriptBytes += bytes;
    this.server.keyspace.memory.bytes += bytes;
  }
}

function compile({ lua, references }: Sandbox, script: Routine, code: Bytes): number {
  if (!lua.compile(code, '@user_script'))
    fail(`ERR Error compiling script (new function): ${lua.string(-1)}`);
  const reference = lua.keep();
  references.set(script, reference);
  return reference;
}
