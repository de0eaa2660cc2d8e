import { type Bytes, upToNul } from '../base/bytes';
import { fail } from '../base/errors';
import { ByteCounter } from '../base/memory';
import { Dict } from '../structures/dict';
import type { Runtime } from '../structures/runtime';
import { sdsBytes } from '../structures/sds';
import { STEPS_PER_LIBRARY } from './budget';
import type { Interpreter } from './interpreter';
import type { Registration } from './register-function';
import type { Sandbox } from './sandbox';
import type { Routine } from './script-run';
import { parseLibrary, type ScriptFlags } from './shebang';

export interface LibraryFunction extends Routine {
  readonly description: Bytes | null;
  readonly flags: ScriptFlags;
}

/** The structures around the name and source of a library, and around the name of a function. */
const LIBRARY_BYTES = 32;
const FUNCTION_BYTES = 48 + 8 + 24;
const FAILED = 'ERR Error registering functions:';

/** Redis lists libraries and functions in the order of its dicts. */
export function createDict<Value>(runtime: Runtime): Dict<Value> {
  return new Dict(runtime, { memory: new ByteCounter(), owner: null });
}

export function valuesOf<Value>(dict: Dict<Value>): Value[] {
  const values: Value[] = [];
  dict.forEach(({ value }) => void values.push(value));
  return values;
}

/** What one FUNCTION LOAD brings: its source, and the functions that running it registers. */
export class Library {
  readonly name: Bytes;
  private readonly code: Bytes;
  private readonly byName: Dict<LibraryFunction>;

  constructor(
    readonly source: Bytes,
    runtime: Runtime,
    private readonly interpreter: Interpreter,
  ) {
    ({ name: this.name, code: this.code } = parseLibrary(source));
    this.byName = createDict(runtime);
  }

  get functions(): LibraryFunction[] {
    return valuesOf(this.byName);
  }

  get bytes(): number {
    const own = LIBRARY_BYTES + sdsBytes(this.name.length) + sdsBytes(this.source.length);
    return this.functions.reduce((sum, { name }) => sum + FUNCTION_BYTES + sdsBytes(name.length), own);
  }

  /** Runs the top level to learn of the functions. */
  load(): void {
    const register = (sandbox: Sandbox): void => {
      for (const { name, description, flags, reference } of this.run(sandbox).values()) {
        const entry: LibraryFunction = {
          name,
          description,
          flags,
          referenceIn: (current) => current.references.get(entry) ?? this.reload(current, entry),
        };
        // Redis looks for the name first, and that is a rehash step.
        this.byName.find(name);
        this.byName.add(name, entry);
        sandbox.references.set(entry, reference);
      }
    };
    this.interpreter.use(register, STEPS_PER_LIBRARY, `${FAILED} ERR FUNCTION LOAD timeout`);
    if (this.byName.size === 0) fail('ERR No functions registered');
  }

  /** Lets Lua collect the functions. */
  release(): void {
    const { sandbox } = this.interpreter;
    for (const entry of this.functions) {
      const reference = sandbox?.references.get(entry);
      if (reference !== undefined) sandbox!.lua.release(reference);
      sandbox?.references.delete(entry);
    }
  }

  private run(sandbox: Sandbox): Map<Bytes, Registration> {
    const { lua } = sandbox;
    if (!lua.compile(this.code, '@user_function')) fail(`ERR Error compiling function: ${lua.string(-1)}`);
    const registrations = sandbox.runLibrary();
    if (registrations !== null) return registrations;
    const error = lua.type(-1) === 'table' ? lua.stringField(lua.top, 'err') : `ERR ${lua.string(-1)}`;
    return fail(`${FAILED} ${upToNul(error ?? 'ERR unknown error')}`);
  }

  /** For a sandbox that has replaced the one in which the library was loaded. */
  private reload(sandbox: Sandbox, wanted: LibraryFunction): number {
    const registrations = this.run(sandbox);
    for (const entry of this.functions) {
      const reference = registrations.get(entry.name)?.reference;
      if (reference !== undefined) sandbox.references.set(entry, reference);
    }
    return sandbox.references.get(wanted) ?? fail('ERR Function not found');
  }
}
