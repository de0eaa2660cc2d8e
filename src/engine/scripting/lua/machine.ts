import { type Bytes, bytesFromArray, writeBytes } from '../../base/bytes';
import { MEMORY_BYTES, OUT_OF_MEMORY, OUT_OF_STACK, OUT_OF_STEPS, ScriptStop } from '../budget';
import type { CApi } from './c-api';
import { FUEL_ADDRESS, meterLoops } from './meter';

// Browsers, workers and Node all have this global, but its types come only with the DOM's.
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<object>;
  Module: { imports(module: object): { name: string }[] };
  Instance: new (module: object, imports: object) => { exports: unknown };
  RuntimeError: new () => Error;
};

export interface LuaModule {
  readonly lua: object;
  readonly bridge: object;
}

/** Only a WebAssembly function fits in a function table. This module makes one of an `int f(int)` of ours. */
const BRIDGE = Uint8Array.from([
  ...[0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  // (type (func (param i32) (result i32)))
  ...[1, 6, 1, 0x60, 1, 0x7f, 1, 0x7f],
  // (import "h" "f" (func (type 0)))
  ...[2, 7, 1, 1, 0x68, 1, 0x66, 0, 0],
  // (export "f" (func 0))
  ...[7, 5, 1, 1, 0x66, 0, 0],
]);

const PAGE_BYTES = 65_536;
const BYTES_COPIED_PER_STEP = 16;
const STEPS_PER_ERROR = 500;
const STEPS_TO_START = 1_000_000;

/** Lua raises an error with `longjmp`, which Emscripten turns into an exception of the host. */
const LONGJMP = Symbol('longjmp');
const BROKEN = new ScriptStop('Lua cannot carry on');

export async function compileLua(wasm: Uint8Array): Promise<LuaModule> {
  return { lua: await WebAssembly.compile(meterLoops(wasm)), bridge: await WebAssembly.compile(BRIDGE) };
}

/**
 * One instance of the Lua module, with a memory of its own that is collected with it. We supply its imports in
 * place of Emscripten's runtime, so there is no file, clock or process for it to reach.
 */
export class Machine {
  readonly c: CApi;
  /** The address of a C function that calls `callHost`. */
  readonly hostFunction: number;
  private bytes!: Uint8Array;
  private words!: Int32Array;

  constructor(module: LuaModule, callHost: (L: number) => number) {
    const imports = this.imports(module);
    this.c = new WebAssembly.Instance(module.lua, { env: imports, wasi_snapshot_preview1: imports })
      .exports as CApi;
    this.viewMemory();
    this.fuel = STEPS_TO_START;
    this.c.emscripten_stack_init();
    this.c.__wasm_call_ctors();

    const bridge = new WebAssembly.Instance(module.bridge, { h: { f: callHost } }).exports as { f: unknown };
    this.hostFunction = this.c.__indirect_function_table.grow(1);
    this.c.__indirect_function_table.set(this.hostFunction, bridge.f);
  }

  /** The steps that are left. */
  get fuel(): number {
    return this.wordAt(FUEL_ADDRESS);
  }

  set fuel(steps: number) {
    this.words[FUEL_ADDRESS / 4] = steps;
  }

  /** Charges for work that is done outside the module. */
  spend(steps: number): void {
    const left = this.fuel - Math.ceil(steps);
    this.fuel = Math.max(left, -1);
    if (left < 0) throw OUT_OF_STEPS;
  }

  wordAt(address: number): number {
    return this.words[address >> 2];
  }

  read(address: number, length = this.bytes.indexOf(0, address) - address): Bytes {
    this.spend(length);
    return bytesFromArray(this.bytes, address, address + length);
  }

  /** Adds a NUL, for which there must be room. */
  write(address: number, bytes: Bytes): void {
    this.spend(bytes.length);
    writeBytes(this.bytes, address, bytes);
    this.bytes[address + bytes.length] = 0;
  }

  /** Why the module stopped, or null if the exception is a bug of ours. */
  stopFor(error: unknown): ScriptStop | null {
    if (error instanceof ScriptStop) return error;
    if (error instanceof WebAssembly.RuntimeError) return this.fuel < 0 ? OUT_OF_STEPS : BROKEN;
    return error instanceof Error && /call stack|too much recursion/.test(error.message)
      ? OUT_OF_STACK
      : null;
  }

  private imports(module: LuaModule): object {
    const refuse = (): never => {
      throw BROKEN;
    };
    return {
      ...Object.fromEntries(WebAssembly.Module.imports(module.lua).map(({ name }) => [name, refuse])),
      // Fresh memory is zero, which already says that the environment is empty.
      environ_sizes_get: () => 0,
      environ_get: () => 0,
      emscripten_resize_heap: (bytes: number) => this.growTo(bytes >>> 0),
      emscripten_memcpy_js: (to: number, from: number, length: number) => {
        this.spend(length / BYTES_COPIED_PER_STEP);
        this.bytes.copyWithin(to, from, from + length);
      },
      invoke_vii: (callee: number, first: number, second: number) => this.catchJump(callee, first, second),
      _emscripten_throw_longjmp: () => {
        this.spend(STEPS_PER_ERROR);
        throw LONGJMP;
      },
    };
  }

  private catchJump(callee: number, first: number, second: number): void {
    const { c } = this;
    const stack = c.stackSave();
    try {
      c.__indirect_function_table.get(callee)(first, second);
    } catch (error) {
      if (error !== LONGJMP) throw error;
      c.stackRestore(stack);
      c.setThrew(1, 0);
    }
  }

  private growTo(bytes: number): boolean {
    if (bytes > MEMORY_BYTES) throw OUT_OF_MEMORY;
    const target = Math.min(MEMORY_BYTES, Math.max(bytes, 2 * this.bytes.length));
    this.c.memory.grow(Math.ceil((target - this.bytes.length) / PAGE_BYTES));
    this.viewMemory();
    return true;
  }

  private viewMemory(): void {
    this.bytes = new Uint8Array(this.c.memory.buffer);
    this.words = new Int32Array(this.c.memory.buffer);
  }
}
