import type { Bytes } from '../../base/bytes';
import type { ClientNote } from '../../frames/clients';
import type { DictEvent } from '../../frames/dict';
import type { EvictionEvent } from '../../frames/eviction';
import type { ExpiryEvent } from '../../frames/expiry';
import type { EventOf, ViewName } from '../../frames/frame';
import type { Probe, ScanStep } from '../../frames/probe';
import type { ReadingNote } from '../../frames/readings';
import type { ScanEvent } from '../../frames/scan';
import type { ValueEvent } from '../../frames/value';
import type { Database } from '../../keyspace/database';
import type { Keyspace } from '../../keyspace/keyspace';
import type { Client } from '../../server/client';
import type { Server } from '../../server/server';
import type { Dict } from '../../structures/dict';
import type { Value } from '../../values/value';
import { AccessLog } from './access-log';
import { type ClientsCamera, clientsCameraFor } from './clients';
import { focusOf, pictureDict } from './dict-picture';
import { pictureEviction, tallyEvictions } from './eviction-picture';
import { pictureExpiry } from './expiry-picture';
import { Readings } from './readings';
import { FRAMES_PER_VIEW, type Owner, type Recording, Reel } from './reel';
import { ScanHistory } from './scan-history';
import { ValueRecorder } from './value-recorder';

/** An eviction picture ranks every key, so among many keys each frame uses up more of the cap. */
const KEYS_RANKED_PER_FRAME = 20_000;
const FRAMES_PER_EVICTION = 5;
const FEWEST_EVICTIONS_TO_TALLY = 4;
/** Of the evictions that get no frames, one count says enough. */
const STEPS_TO_AN_EVICTION = new Set(['over-limit', 'sample', 'pool', 'evict']);
/** A long cycle shows this many rounds and then its last, which leaves room for the fast cycle after it. */
const FIRST_ROUNDS_SHOWN = 8;

export interface RecordingOptions {
  framesPerView: number;
  /** Whether an active expiry round that finds nothing is worth a frame. */
  showsIdleRounds?: boolean;
  /** Whether to compare the step's evictions with the exact algorithm. Uses between them would blur that. */
  talliesEvictions?: boolean;
}

/** The probe of a world's node: it turns what the structures report into frames. */
export class Recorder implements Probe {
  readonly accessLog: AccessLog;
  readonly readings = new Readings();
  private readonly scans = new WeakMap<Dict<unknown>, ScanHistory>();
  private options: RecordingOptions = { framesPerView: 0 };
  private reel = new Reel(0);
  private victimHeats: number[] = [];
  private latestDict: Dict<unknown> | null = null;
  private latestDictKey: Bytes | null = null;
  private values: ValueRecorder;
  private clients: ClientsCamera | null = null;
  private readonly keyspace: Keyspace;

  constructor(private readonly server: Server) {
    const { keyspace } = server;
    this.keyspace = keyspace;
    this.accessLog = new AccessLog(keyspace);
    this.values = new ValueRecorder(this.reel, keyspace, this.readings);
  }

  begin(options: RecordingOptions): void {
    this.options = options;
    this.reel = new Reel(options.framesPerView);
    this.values = new ValueRecorder(this.reel, this.keyspace, this.readings);
    this.clients = null;
    this.victimHeats = [];
    this.latestDict = null;
  }

  finish(): Recording {
    if (this.victimHeats.length >= FEWEST_EVICTIONS_TO_TALLY) {
      this.evictionEvent(tallyEvictions(this.accessLog, this.victimHeats));
    }
    this.values.finish();
    const recording = this.reel.finish();
    this.begin({ framesPerView: 0 });
    const omitted = recording.omitted.filter(
      ({ view, kind }) => view !== 'eviction' || !STEPS_TO_AN_EVICTION.has(kind),
    );
    return { ...recording, omitted };
  }

  /** Follows a step of which no recording is wanted, as in a replay, for what later pictures need to know of it. */
  skim(act: () => void): void {
    this.begin({ framesPerView: 0 });
    act();
    this.values.finish();
  }

  scanOf(dict: Dict<unknown>): ScanHistory {
    let history = this.scans.get(dict);
    if (history === undefined) this.scans.set(dict, (history = new ScanHistory()));
    return history;
  }

  report<View extends ViewName>(view: View, source: object, event: EventOf<View>): void {
    if (view === 'dict') this.dictEvent(source as Dict<unknown>, event as DictEvent);
    else if (view === 'scan') this.scanEvent(source as Dict<unknown>, event as ScanEvent);
    else if (view === 'value') this.values.report(source, event as ValueEvent);
    else if (view === 'expiry') this.expiryEvent(source as Database, event as ExpiryEvent);
    else this.evictionEvent(event as EvictionEvent);
  }

  scanned(source: object, step: ScanStep): void {
    const dict = source as Dict<unknown>;
    this.scanEvent(dict, this.scanOf(dict).record(step));
  }

  opened(db: number, key: Bytes, value: object, touched: boolean): void {
    this.reel.name(value as Value, db, key);
    const keysKnown = this.accessLog.size;
    if (touched) this.accessLog.record(db, key);
    if (touched) this.values.used(value as Value);
    // A workload is many commands, and one before and after would pass them off as one.
    if (this.options.framesPerView === FRAMES_PER_VIEW) {
      this.values.opened(db, key, value as Value, this.accessLog.size > keysKnown);
    }
  }

  interpreted(db: number, key: Bytes, note: ReadingNote): void {
    this.values.interpreted(db, key, note);
  }

  interpreting(): void {
    this.values.isInterpreting = true;
  }

  noticed(client: object, note: ClientNote): void {
    this.clients ??= clientsCameraFor(this.server);
    this.clients?.record(this.reel, client as Client, note);
  }

  removed(db: number, key: Bytes): void {
    this.accessLog.remove(db, key);
  }

  flushed(db: number): void {
    this.accessLog.flush(db);
    this.scans.delete(this.keyspace.databases[db].keys);
  }

  swapped(first: number, second: number): void {
    this.accessLog.swap(first, second);
  }

  private dictEvent(dict: Dict<unknown>, event: DictEvent): void {
    // A command often looks its key up again at once. With nothing moved in between, that shows nothing new.
    const key = 'entry' in event ? event.entry.key : null;
    const isRepeat = event.kind === 'find' && dict === this.latestDict && key === this.latestDictKey;
    this.latestDict = dict;
    this.latestDictKey = key;
    if (!isRepeat && this.reel.admits('dict', event.kind)) {
      this.reel.add('dict', dict.owner as Owner, event, pictureDict(dict, focusOf(dict, event)));
    }
    if ((event.kind === 'resize' || event.kind === 'finish') && this.scans.get(dict)?.isRunning) {
      this.scanEvent(dict, {
        kind: 'resize',
        from: event.from,
        to: event.to,
        finished: event.kind === 'finish',
      });
    }
  }

  private scanEvent(dict: Dict<unknown>, event: ScanEvent): void {
    const history = this.scanOf(dict);
    if (event.kind === 'reply') history.call = event;
    if (!this.reel.admits('scan', event.kind)) return;
    const position = event.kind === 'resize' ? undefined : history.latestVisit;
    this.reel.add('scan', dict.owner as Owner, event, history.picture(dict, position));
  }

  private expiryEvent(db: Database, event: ExpiryEvent): void {
    if (event.kind === 'round' && event.round > FIRST_ROUNDS_SHOWN && event.next === 'repeat') return;
    const isIdleRound =
      event.kind === 'round' && !this.reel.has('expiry') && !event.sample.some((key) => key.expired);
    if ((isIdleRound && !this.options.showsIdleRounds) || !this.reel.admits('expiry', event.kind)) return;
    const picture = pictureExpiry(this.keyspace, this.server.cron, db);
    this.reel.add('expiry', { kind: 'expires', db: db.id }, event, picture);
  }

  private evictionEvent(event: EvictionEvent): void {
    const { keyspace, accessLog } = this;
    if (event.kind === 'evict' && this.options.talliesEvictions) {
      const heat = accessLog.heat(event.victim.db, event.victim.key);
      if (heat !== null) this.victimHeats.push(heat);
    }
    const cost = Math.min(
      1 + Math.floor(accessLog.size / KEYS_RANKED_PER_FRAME),
      FRAMES_PER_VIEW / FRAMES_PER_EVICTION,
    );
    if (!this.reel.admits('eviction', event.kind, cost)) return;
    const picture = pictureEviction(keyspace, accessLog, event, keyspace.now);
    this.reel.add('eviction', { kind: 'keyspace', db: 0 }, event, picture);
  }
}
