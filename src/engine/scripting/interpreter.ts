import { CommandError, fail } from '../base/errors';
import type { WorkCounter } from '../base/work';
import { COMMAND_NANOS_PER_STEP, NANOS_PER_STEP, OUT_OF_STEPS, STEPS_PER_SCRIPT } from './budget';
import type { Rand48 } from './libraries/random';
import type { LuaModule } from './lua/machine';
import { Sandbox, type SandboxKind } from './sandbox';

/**
 * Keeps a sandbox, and holds each use of it to a budget. A stop can come in the middle of anything, so the
 * sandbox is then thrown away. The next use gets a new one, in which code is compiled again as it is needed.
 */
export class Interpreter {
  sandbox: Sandbox | null = null;
  private fuelAtLastCount = 0;

  constructor(
    private readonly module: LuaModule,
    private readonly kind: SandboxKind,
    private readonly random: Rand48,
    private readonly work: WorkCounter,
  ) {}

  /** A stop becomes a `CommandError`. */
  use<Result>(task: (sandbox: Sandbox) => Result, steps = STEPS_PER_SCRIPT, ifOutOfSteps?: string): Result {
    const sandbox = (this.sandbox ??= new Sandbox(this.module, this.kind, this.random));
    const { machine } = sandbox.lua;
    this.fuelAtLastCount = machine.fuel = steps;
    try {
      sandbox.lua.top = 0;
      return task(sandbox);
    } catch (error) {
      if (error instanceof CommandError) throw error;
      this.reset();
      const stop = machine.stopFor(error);
      if (stop === null) throw error;
      return fail((stop === OUT_OF_STEPS ? ifOutOfSteps : undefined) ?? `ERR ${stop.message}.`);
    } finally {
      this.countWork(machine.fuel);
      // What is left is for housekeeping between uses.
      machine.fuel = STEPS_PER_SCRIPT;
    }
  }

  /** Runs a script's command. The clock catches up with the script first, and the command's work is charged. */
  charge<Result>(command: () => Result): Result {
    const { machine } = this.sandbox!.lua;
    this.countWork(machine.fuel);
    const before = this.work.nanos;
    const result = command();
    const steps = Math.ceil((this.work.nanos - before) / COMMAND_NANOS_PER_STEP);
    this.fuelAtLastCount = Math.max(machine.fuel - steps, -1);
    machine.spend(steps);
    return result;
  }

  reset(): void {
    this.sandbox = null;
  }

  private countWork(fuel: number): void {
    this.work.nanos += (this.fuelAtLastCount - fuel) * NANOS_PER_STEP;
    this.fuelAtLastCount = fuel;
  }
}
