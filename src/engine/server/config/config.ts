import type { Bytes } from '../../base/bytes';
import { CLIENTS_OPTIONS } from './clients-options';
import { DATA_OPTIONS } from './data-options';
import { type Option, OptionError, type Setting } from './option';
import { PERSISTENCE_OPTIONS } from './persistence-options';
import { PROCESS_OPTIONS } from './process-options';
import { REPLICATION_OPTIONS } from './replication-options';

const DECLARED = {
  ...DATA_OPTIONS,
  ...CLIENTS_OPTIONS,
  ...PERSISTENCE_OPTIONS,
  ...REPLICATION_OPTIONS,
  ...PROCESS_OPTIONS,
};

export type OptionName = keyof typeof DECLARED;
export type Settings = {
  readonly [Name in OptionName]: (typeof DECLARED)[Name] extends Option<infer Value> ? Value : never;
};

export const OPTIONS: Readonly<Record<OptionName, Option<unknown>>> = DECLARED;

/** Every name and alias, and the option that it stands for. */
export const OPTION_NAMES: ReadonlyMap<string, OptionName> = new Map(
  (Object.keys(OPTIONS) as OptionName[]).flatMap((name) =>
    [name, OPTIONS[name].alias ?? name].map((spelling) => [spelling, name] as const),
  ),
);

/** A directive that stops the server from starting. */
export class StartupError extends Error {}

/** One node's configuration. */
export class Config {
  /** Always the same object, so whoever keeps it sees every change. */
  readonly settings: Settings;
  private readonly texts = new Map<OptionName, Bytes>();
  private readonly watchers: { name: OptionName; onChange: () => void }[] = [];

  /** `directives` are names and values, as in redis.conf. Throws `StartupError`. */
  constructor(directives: Iterable<readonly [string, Bytes]>) {
    const initial = Object.entries(OPTIONS).map(([name, option]) => {
      this.texts.set(name as OptionName, option.initial);
      return [name, option.parse(option.initial, option.initial).value];
    });
    this.settings = Object.fromEntries(initial) as Settings;

    const given = new Set<OptionName>();
    for (const [spelling, text] of directives) {
      try {
        const name = OPTION_NAMES.get(spelling.toLowerCase());
        if (name === undefined) throw new OptionError('Bad directive or wrong number of arguments');
        const adds = OPTIONS[name].accumulates && given.has(name) && text !== '';
        this.store(name, adds ? `${this.text(name)} ${text}`.trimStart() : text);
        given.add(name);
      } catch (error) {
        if (!(error instanceof OptionError)) throw error;
        throw new StartupError(`'${spelling} ${text}': ${error.message}`);
      }
    }
  }

  text(name: OptionName): Bytes {
    return this.texts.get(name)!;
  }

  /** Throws `OptionError`, and changes nothing, if `text` is not a value of this option. */
  check(name: OptionName, text: Bytes): void {
    const { fixedOnceStarted } = OPTIONS[name];
    if (this.parse(name, text).text !== this.text(name) && fixedOnceStarted !== undefined) {
      throw new OptionError(`${fixedOnceStarted} Rehash cannot change it while running`);
    }
  }

  /** Stores all the values before any watcher hears of one. */
  set(changes: ReadonlyMap<OptionName, Bytes>): void {
    for (const [name, text] of changes) this.store(name, text);
    for (const { name, onChange } of this.watchers) {
      if (changes.has(name)) onChange();
    }
  }

  watch(name: OptionName, onChange: () => void): void {
    this.watchers.push({ name, onChange });
  }

  private parse(name: OptionName, input: Bytes): Setting<unknown> {
    const option = OPTIONS[name];
    const setting = option.parse(input, this.text(name));
    if (option.needs !== undefined && setting.text !== option.initial) {
      throw new OptionError(`Rehash cannot ${option.needs}`);
    }
    return setting;
  }

  private store(name: OptionName, input: Bytes): void {
    const { value, text } = this.parse(name, input);
    (this.settings as Record<OptionName, unknown>)[name] = value;
    this.texts.set(name, text);
  }
}
