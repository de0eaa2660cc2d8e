import type { Server } from '../../server/server';
import type { Tracer } from './tracer';

const MOST_PHASES = 60_000;
const MOST_COMMANDS = 200_000;
const MOST_BYTES = 256 * 2 ** 20;
/** Modelled time inside commands. It stands for the browser's own time, which is of the same order. */
const MOST_COMMAND_MICROS = 2e6;

export class BudgetSpent extends Error {}

/** Keeps a run to a few seconds, and its picture quick to draw. */
export class Budget {
  commands = 0;
  bytes = 0;
  private commandMicros = 0;

  constructor(
    server: Server,
    private readonly tracer: Tracer,
  ) {
    // One read can bring a thousand slow commands, so this cannot wait for the next read.
    server.hooks.commandFinished.push(({ command, argv, client }, micros) => {
      const isSleep = command.name === 'debug' && /^sleep$/i.test(argv[1]);
      if (!isSleep && client.scriptCall === null) this.commandMicros += micros;
    });
    server.hooks.unitFinished.push(() => {
      if (this.commandMicros > MOST_COMMAND_MICROS) throw new BudgetSpent();
    });
  }

  /** Throws `BudgetSpent`, which ends the run where it stands. */
  check(): void {
    const isSpent =
      this.tracer.phases.length > MOST_PHASES || this.commands > MOST_COMMANDS || this.bytes > MOST_BYTES;
    if (isSpent) throw new BudgetSpent();
  }
}
