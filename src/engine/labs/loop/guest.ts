import type { Bytes } from '../../base/bytes';
import { abridgeReply } from '../../protocol/abridge-reply';
import { formatReply } from '../../protocol/format-reply';
import { isArrayReply, type Reply } from '../../protocol/reply';
import type { Agenda } from './agenda';
import { Caller } from './caller';
import type { Kernel } from './kernel';
import { Line, Pool } from './line';
import type { GuestReply, Request } from './picture';
import { commandsIn, type Settings } from './settings';

const MOST_PRINTED_LINES = 12;
const MOST_PRINTED_CHARACTERS = 600;

const CURSOR_PLACES = new Map([
  ['scan', 1],
  ['sscan', 2],
  ['hscan', 2],
  ['zscan', 2],
]);

function printed(argv: Bytes[], reply: Reply | undefined): string | null {
  if (reply === undefined) return null;
  const text = formatReply(abridgeReply(reply).reply, 2, { argv, readable: true });
  const start = text.slice(0, MOST_PRINTED_CHARACTERS).split('\n', MOST_PRINTED_LINES).join('\n');
  return start === text ? text : `${start}…`;
}

/** The next call of a scan that has not reached its end. */
function continuation(argv: Bytes[], reply: Reply | undefined): Bytes[] | null {
  const place = CURSOR_PLACES.get(argv[0].toLowerCase());
  const cursor = reply !== undefined && isArrayReply(reply) ? reply[0] : null;
  return place !== undefined && typeof cursor === 'string' && cursor !== '0'
    ? argv.with(place, cursor)
    : null;
}

/** One more client, who joins the run and sends the learner's commands. It never times out. */
export class Guest {
  readonly requests: Request[] = [];
  readonly replies: GuestReply[] = [];
  private readonly caller: Caller;

  constructor({ guest, guestCommands, guestAtMs }: Settings, agenda: Agenda, kernel: Kernel) {
    const pool = new Pool(1, () => new Line(kernel, 'guest'));
    this.caller = new Caller(agenda, { client: 'guest', pool, timeoutMicros: 0, keepsConnection: true });
    const commands = commandsIn(guestCommands)!;
    if (guest !== 'silent' && commands.length === 0) return;
    agenda.at(guestAtMs * 1000, () => {
      if (guest === 'silent') new Line(kernel, 'guest').whenOpen(() => undefined);
      else if (guest === 'pipelined') this.sendTogether(commands);
      else this.sendInTurn(commands);
    });
  }

  finish(): void {
    this.caller.giveUp();
  }

  private sendTogether(commands: Bytes[][]): void {
    this.caller.call(commands, (request, replies) => {
      this.requests.push(request);
      commands.forEach((argv, place) =>
        this.replies.push({ argv, printed: printed(argv, replies[place]), calls: 1 }),
      );
    });
  }

  private sendInTurn([argv, ...later]: Bytes[][], current = argv, calls = 1): void {
    this.caller.call([current], (request, [reply]) => {
      this.requests.push(request);
      const next = continuation(current, reply);
      if (next !== null) return this.sendInTurn([argv, ...later], next, calls + 1);
      this.replies.push({ argv, printed: printed(argv, reply), calls });
      if (later.length > 0 && request.outcome !== 'unanswered') this.sendInTurn(later);
    });
  }
}
