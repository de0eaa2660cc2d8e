import { NotLoaded } from '../base/errors';

/** An experiment with nodes of its own. It is a function of its seed and its moves, so a world can replay it. */
export interface Lab<Move, Picture> {
  /** Throws a RangeError for a move that cannot be made. The lab is then rebuilt without it. */
  apply(move: Move): void;
  /** Plain data for the page and for lessons' checks. Taking it changes nothing. */
  picture(): Picture;
}

export interface LabDefinition<Move, Picture> {
  /** The name of its folder in `labs/`. */
  name: string;
  create(seed: number): Lab<Move, Picture>;
  /** A move may come from a link or a file. Throws a RangeError unless it is well formed and within limits. */
  check(move: unknown): void;
  /** Whether nothing of the earlier moves outlasts this one, so that a replay can leave them out. */
  startsAfresh?(move: Move): boolean;
}

/** `move` must survive JSON. */
export interface LabAction<Move = unknown> {
  kind: 'lab';
  lab: string;
  move: Move;
}

export class LabNotLoaded extends NotLoaded {
  constructor(readonly lab: string) {
    super(`The ${lab} lab is not loaded`);
  }
}

const definitions = new Map<string, LabDefinition<unknown, unknown>>();

/** Importing a lab's `lab.ts` makes it known to every world. The result makes its actions, for lessons. */
export function defineLab<Move, Picture>(
  definition: LabDefinition<Move, Picture>,
): LabDefinition<Move, Picture> & { action(move: Move): LabAction<Move> } {
  definitions.set(definition.name, definition);
  return { ...definition, action: (move) => ({ kind: 'lab', lab: definition.name, move }) };
}

let latestRevision = 0;

/** One lab of one world. It makes its moves only when it must, as most replays never look at it. */
export class LabBench {
  /** Tells this state from any other, of any bench, so that the page fetches a picture only once. */
  revision = ++latestRevision;
  private readonly definition: LabDefinition<unknown, unknown>;
  private moves: unknown[] = [];
  private lab: Lab<unknown, unknown> | null = null;
  private movesMade = 0;

  constructor(
    name: string,
    private readonly seed: number,
  ) {
    const definition = definitions.get(name);
    if (definition === undefined) throw new LabNotLoaded(name);
    this.definition = definition;
  }

  /** For a move that was made once before. */
  note(move: unknown): void {
    this.definition.check(move);
    if (this.definition.startsAfresh?.(move)) {
      this.moves = [];
      this.lab = null;
    }
    this.moves.push(move);
    this.revision = ++latestRevision;
  }

  /** If it throws, the lab is as it was. */
  make(move: unknown): void {
    const earlier = [...this.moves];
    this.note(move);
    try {
      this.caughtUp();
    } catch (error) {
      this.moves = earlier;
      throw error;
    }
  }

  picture(): unknown {
    return this.caughtUp().picture();
  }

  private caughtUp(): Lab<unknown, unknown> {
    if (this.lab === null) this.movesMade = 0;
    const lab = this.lab ?? this.definition.create(this.seed);
    // A lab that a move leaves half changed must not be kept.
    this.lab = null;
    for (; this.movesMade < this.moves.length; this.movesMade++) lab.apply(this.moves[this.movesMade]);
    return (this.lab = lab);
  }
}
