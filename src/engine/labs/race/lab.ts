import { checkLimit } from '../../base/limit-error';
import { isErrorReply } from '../../protocol/reply';
import { defineLab, type Lab } from '../../world/lab';
import { Cast } from './cast';
import { checkMove, LIMITS, type RaceMove } from './move';
import { type Entry, entryAfter, firstEntry, type RacePicture, type ScriptPicture } from './picture';
import { GROUPS, type ScenarioName, SCENARIOS } from './scenarios';
import { SCRIPT_NAMES, SCRIPTS, type Scripts } from './scripts';
import { Search } from './search';
import type { Transition } from './state';
import { take } from './transitions';
import type { Bounds, Turn } from './turn';

/** A search tries this many schedules in one move. Between moves it shows its progress and can be cancelled. */
const SCHEDULES_PER_MOVE = 30_000;

function scriptsOf({ actors, redis, scripts }: Cast, originals: Scripts): ScriptPicture[] {
  const programs = actors.flatMap(({ program }) => program).join(' ');
  return SCRIPT_NAMES.filter((name) => programs.includes(name)).map((name) => {
    const { reply = null } = redis.after(redis.empty, {
      kind: 'request',
      client: 'setup',
      text: `SCRIPT LOAD ${name}`,
    });
    return {
      name,
      source: scripts[name],
      original: originals[name],
      isDraft: originals[name] !== SCRIPTS[name],
      error: isErrorReply(reply) ? reply.text : null,
    };
  });
}

/** One scenario with one set of scripts, and the schedule so far. */
class Race {
  private readonly cast: Cast;
  private readonly scripts: ScriptPicture[];
  private entries: Entry[];
  private playFrom = 0;
  private isFound = false;
  private search: Search | null = null;

  constructor(
    private readonly name: ScenarioName,
    scripts = SCRIPTS,
    private readonly originals = SCRIPTS,
  ) {
    this.cast = new Cast(SCENARIOS[name], scripts);
    this.scripts = scriptsOf(this.cast, originals);
    this.entries = [firstEntry(this.cast)];
  }

  edited({ script, source, isDraft }: Extract<RaceMove, { kind: 'edit' }>): Race {
    const change = { [script]: source };
    return new Race(
      this.name,
      { ...this.cast.scripts, ...change },
      { ...this.originals, ...(isDraft && change) },
    );
  }

  schedule(turns: readonly Turn[], after = this.entries.length - 1): void {
    checkLimit('turns', after, 0, this.entries.length - 1);
    this.cancelSearch();
    this.rewind(after);
    this.isFound = false;
    for (const turn of turns) {
      const transitions = take(this.cast, this.entries.at(-1)!.state, turn);
      if (transitions.length === 0) throw new RangeError('That turn cannot be taken now');
      this.append(transitions);
    }
    checkLimit('turns', this.entries.length - 1, 0, LIMITS.turns);
  }

  startSearch(bounds: Bounds = this.cast.scenario.bounds): void {
    this.search = new Search(this.cast, bounds);
    this.continueSearch();
  }

  continueSearch(): void {
    this.playFrom = this.entries.length;
    if (this.search?.report.status !== 'running') return;
    this.search.advance(SCHEDULES_PER_MOVE);
    if (this.search.found.length === 0) return;
    this.rewind(0);
    this.append(this.search.found);
    this.isFound = true;
  }

  cancelSearch(): void {
    this.playFrom = this.entries.length;
    this.search?.end('cancelled');
  }

  picture(): RacePicture {
    const { actors, scenario } = this.cast;
    return {
      groups: GROUPS,
      scenario: this.name,
      threads: actors.map(({ name, client, role, program }) => ({ name, client, role, program })),
      hasLock: actors.some(({ program }) => program.includes('$locked = true')),
      invariants: scenario.invariants,
      faults: ['pause', 'crash', ...(scenario.faults ?? [])],
      cutOff: scenario.cutOff ?? null,
      bounds: this.search?.report.bounds ?? scenario.bounds,
      scripts: this.scripts,
      moments: this.entries.map(({ moment }) => moment),
      playFrom: Math.min(this.playFrom, this.entries.length - 1),
      isFound: this.isFound,
      search: this.search && { ...this.search.report },
      limits: LIMITS,
    };
  }

  private rewind(turns: number): void {
    this.entries = this.entries.slice(0, turns + 1);
    this.playFrom = this.entries.length;
  }

  private append(transitions: readonly Transition[]): void {
    for (const transition of transitions)
      this.entries.push(entryAfter(this.cast, this.entries.at(-1)!, transition));
  }
}

class RaceLab implements Lab<RaceMove, RacePicture> {
  private opened: Race | null = null;

  private get race(): Race {
    return (this.opened ??= new Race('delete-then-db'));
  }

  apply(move: RaceMove): void {
    switch (move.kind) {
      case 'open':
        this.opened = new Race(move.scenario);
        return;
      case 'edit':
        this.opened = this.race.edited(move);
        return;
      case 'schedule':
        return this.race.schedule(move.turns, move.after);
      case 'search':
        return this.race.startSearch(move.bounds);
      case 'continue':
        return this.race.continueSearch();
      case 'cancel':
        return this.race.cancelSearch();
    }
  }

  picture(): RacePicture {
    return this.race.picture();
  }
}

/** Nothing in it is left to chance, so it has no use for a seed. */
export const raceLab = defineLab<RaceMove, RacePicture>({
  name: 'race',
  create: () => new RaceLab(),
  check: checkMove,
  startsAfresh: ({ kind }) => kind === 'open',
});
