import type { Bytes } from '../../../base/bytes';
import type { Note } from '../../../catalog/config/notes';
import { splitArguments } from '../../../protocol/split-arguments';
import { CommandTable } from '../../command-table';
import type { Directive } from '../../feature';
import { OPTION_NAMES, type OptionName } from '../config';
import { BAD_DIRECTIVE, declareUser, renameCommand } from './declarations';
import { type Fault, faultAt, HEADING, type Line, LineError, type Remark } from './findings';
import { BYTE_ORDER_MARK, contentOf, spellWords } from './lines';
import { REPLICA_IN_CLUSTER, valueOfLine } from './option-line';
import { slipIn } from './slips';

/** What reading a file needs to know of the machine. */
export interface Machine {
  readonly isSentinel: boolean;
  /** The text of the files that a path or a pattern names, or null if a pattern names none. Throws `LineError`. */
  include(path: Bytes): Bytes | null;
  /** Hears of each valid directive in turn. With a note it is pointed out. Throws `LineError`. */
  consider(name: string, value: Bytes): Note | null;
}

export interface ConfigFile {
  directives: Directive[];
  /** Redis reports the first and exits. The rest are for an editor. */
  faults: Fault[];
  remarks: Remark[];
}

/** About ten times the length of the file that comes with Redis. */
export const LONGEST_CONFIG_FILE = 1_000_000;
const MOST_DIRECTIVES = 5000;
const DEEPEST_INCLUDE = 16;
const OBSOLETE = ['list-max-ziplist-entries', 'list-max-ziplist-value', 'lua-replicate-commands'];
/** A second line of these does not take the place of the first. */
const REPEATABLE: readonly OptionName[] = ['save', 'client-output-buffer-limit', 'dir'];
const STRAY_MODULE_OPTION =
  'Module Configuration detected without loadmodule directive or no ApplyConfig call: aborting';

export function isPattern(path: Bytes): boolean {
  return /[*?[]/.test(path);
}

/** Reads a redis.conf by the rules of `loadServerConfigFromString`. It starts nothing. */
export function readConfigFile(text: Bytes, machine: Machine): ConfigFile {
  const reader = new Reader(machine);
  reader.read(text, null, 0);
  return reader.finish();
}

class Reader {
  private readonly file: ConfigFile = { directives: [], faults: [], remarks: [] };
  private readonly laterFaults: Fault[] = [];
  private readonly latest = new Map<OptionName, { line: Line; value: Bytes | null }>();
  private readonly users = new Set<Bytes>();
  private readonly commands = new CommandTable(new Map());
  private savePoints: Bytes[] | null = null;
  private hasIncluded = false;
  private directiveCount = 0;

  constructor(private readonly machine: Machine) {}

  read(text: Bytes, source: Bytes | null, depth: number): void {
    for (const [index, whole] of text.split('\n').entries()) {
      const line = { number: index + 1, text: contentOf(whole), source };
      const unreadable = this.whyUnreadable(line.text);
      if (unreadable !== null) {
        this.file.faults.push(faultAt({ ...line, text: line.text.slice(0, 60) }, new LineError(unreadable)));
        return;
      }
      if (whole.startsWith(BYTE_ORDER_MARK)) this.remark(line, 'byte-order-mark');
      if (line.text === '' || line.text.startsWith('#')) continue;
      this.directiveCount++;
      const slip = slipIn(line.text);
      if (slip !== null) this.remark(line, slip);
      try {
        this.readLine(line, depth);
      } catch (error) {
        if (!(error instanceof LineError)) throw error;
        (error.style === 'logged-later' ? this.laterFaults : this.file.faults).push(faultAt(line, error));
      }
    }
  }

  finish(): ConfigFile {
    const { file, latest } = this;
    const master = latest.get('replicaof');
    const isClustered = latest.get('cluster-enabled')?.value?.toLowerCase() === 'yes';
    if (isClustered && master && master.value?.toLowerCase() !== 'no one') {
      const report = `${HEADING}\n${REPLICA_IN_CLUSTER}`;
      file.faults.push({ line: master.line, reason: REPLICA_IN_CLUSTER, report });
    }
    if (this.savePoints !== null) file.directives.push(['save', this.savePoints.join(' ')]);
    return { ...file, faults: [...file.faults, ...this.laterFaults] };
  }

  /** Redis would take such a file for one long comment, or lose most of it, without a word. */
  private whyUnreadable(content: Bytes): string | null {
    if (content.includes('\0'))
      return 'Rehash cannot read a file that is UTF-16 or not text. Save it as UTF-8';
    if (content.includes('\r'))
      return 'Rehash cannot read lines that end in CR alone. Save it with LF or CRLF';
    const isOneTooMany = this.directiveCount >= MOST_DIRECTIVES && /^[^#]/.test(content);
    return isOneTooMany ? `Rehash cannot read more than ${MOST_DIRECTIVES} directives` : null;
  }

  private readLine(line: Line, depth: number): void {
    const all = splitArguments(line.text);
    if (all === null) throw new LineError('Unbalanced quotes in configuration line');
    if (all.length === 0) return;
    const [name, words] = [all[0].toLowerCase(), all.slice(1)];
    const option = OPTION_NAMES.get(name);
    if (option !== undefined) return this.setOption(line, option, words);
    if (OBSOLETE.includes(name) && words.length === 1) return this.remark(line, 'obsolete');
    if (name === 'include' && words.length === 1) return this.include(line, words[0], depth);
    this.checkDeclaration(name, words);
    this.accept(line, name, spellWords(words));
  }

  private checkDeclaration(name: string, words: Bytes[]): void {
    if (name === 'rename-command') return renameCommand(this.commands, words);
    if (name === 'user') return void declareUser(this.users, words);
    if (name === 'loadmodule' && words.length > 0) {
      throw new LineError('Rehash cannot load modules, which are native code');
    }
    if (name.includes('.')) {
      if (words.length === 0) throw new LineError('Module config specified without value');
      throw new LineError(STRAY_MODULE_OPTION, 'logged-later');
    }
    if (name !== 'sentinel') throw new LineError(BAD_DIRECTIVE);
    if (words.length > 0 && !this.machine.isSentinel) {
      throw new LineError('sentinel directive while not in sentinel mode');
    }
  }

  private setOption(line: Line, name: OptionName, words: Bytes[]): void {
    const value = valueOfLine(name, words);
    const earlier = this.latest.get(name);
    this.latest.set(name, { line, value });
    if (earlier && !REPEATABLE.includes(name)) this.remark(earlier.line, 'overridden');
    if (value === null) return this.remark(line, 'process');
    if (name === 'save') this.addSavePoints(value, words.length > 0 && value === '');
    else this.accept(line, name, value);
  }

  private addSavePoints(points: Bytes, clears: boolean): void {
    // After an include, Redis 7.0 forgets that it is reading a file, so each `save` replaces those before it.
    if (this.savePoints === null || clears || this.hasIncluded) this.savePoints = [];
    if (points !== '') this.savePoints.push(points);
  }

  private include(line: Line, path: Bytes, depth: number): void {
    if (depth === DEEPEST_INCLUDE) {
      throw new LineError(
        `Rehash cannot follow includes more than ${DEEPEST_INCLUDE} deep. Is there a loop?`,
      );
    }
    const text = this.machine.include(path);
    if (text === null) this.remark(line, 'no-match');
    // Redis would have exited by now, and a file that includes itself twice would take for ever.
    else if (this.file.faults.length === 0) this.read(text, path, depth + 1);
    this.hasIncluded = true;
  }

  private accept(line: Line, name: string, value: Bytes): void {
    if (name === 'sentinel' && !this.machine.isSentinel) return;
    const note = this.machine.consider(name, value);
    if (note !== null) this.remark(line, note);
    // The machine alone knows where its files are.
    if (name !== 'dir') this.file.directives.push([name, value]);
  }

  private remark(line: Line, note: Note): void {
    this.file.remarks.push({ line, note });
  }
}
