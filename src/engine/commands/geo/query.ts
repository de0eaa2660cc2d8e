import { type Bytes, upToNul } from '../../base/bytes';
import { fail, SYNTAX_ERROR } from '../../base/errors';
import type { Position } from '../../frames/readings';
import { positionOf } from '../../structures/geohash';
import type { ZsetValue } from '../../values/zset';
import { floatArgument, integerArgument, OptionReader } from '../arguments';
import { positionArguments, unitArgument } from './units';

/** GEORADIUS and GEORADIUSBYMEMBER name their centre and radius by place; GEOSEARCH has options for them. */
export interface SearchSyntax {
  centre: 'fromlonlat' | 'frommember' | 'option';
  stores: boolean;
}

const DETAILS = ['withdist', 'withhash', 'withcoord'];

/** The arguments of any of the six commands that search. */
export class GeoQuery {
  /** Both are known once there is a key to search. */
  centre!: Position;
  size!: { radius: number } | { width: number; height: number };
  unit = 1;
  readonly details = new Set<string>();
  /** 1 for the nearest first, -1 for the farthest, 0 for no sorting. */
  direction = 0;
  count = Infinity;
  takesAny = false;
  destination: Bytes | null = null;
  storesDistance = false;

  private centreOption: string | null = null;
  private sizeOption: string | null = null;
  private readonly reader: OptionReader;

  constructor(
    argv: readonly Bytes[],
    private readonly syntax: SearchSyntax,
    private readonly zset: ZsetValue | null,
  ) {
    const isSearchStore = syntax.centre === 'option' && syntax.stores;
    this.reader = new OptionReader(argv, isSearchStore ? 3 : 2);
    if (isSearchStore) this.destination = argv[1];
    if (syntax.centre !== 'option') this.readLeadingArguments(syntax.centre);
    while (this.reader.remaining > 0) this.readOption(this.reader.keyword());

    if (this.destination !== null && this.details.size > 0) {
      const culprit = isSearchStore ? 'GEOSEARCHSTORE' : 'STORE option in GEORADIUS';
      fail(`ERR ${culprit} is not compatible with WITHDIST, WITHHASH and WITHCOORD options`);
    }
    const name = upToNul(argv[0]);
    if (!this.centreOption) fail(`ERR exactly one of FROMMEMBER or FROMLONLAT can be specified for ${name}`);
    if (!this.sizeOption) fail(`ERR exactly one of BYRADIUS and BYBOX can be specified for ${name}`);
    if (this.takesAny && this.count === Infinity) fail('ERR the ANY argument requires COUNT argument');
    if (this.count < Infinity && !this.takesAny) this.direction ||= 1;
  }

  private readLeadingArguments(centreOption: string): void {
    this.readCentre(centreOption);
    if (this.zset !== null || centreOption === 'fromlonlat') return this.readSize('byradius');
    // With no key to find the member in, the radius and its unit are not even checked.
    this.sizeOption = 'byradius';
    this.reader.value();
    this.reader.value();
  }

  private readOption(name: string): void {
    const { reader, syntax } = this;
    const isSearch = syntax.centre === 'option';
    if (DETAILS.includes(name)) {
      this.details.add(name);
    } else if (name === 'any') {
      this.takesAny = true;
    } else if (name === 'asc' || name === 'desc') {
      this.direction = name === 'asc' ? 1 : -1;
    } else if (name === 'count') {
      this.count = integerArgument(reader.value());
      if (this.count <= 0) fail('ERR COUNT must be > 0');
    } else if (syntax.stores && (name === 'storedist' || (name === 'store' && !isSearch))) {
      if (!isSearch) this.destination = reader.value();
      this.storesDistance = name === 'storedist';
    } else if (isSearch && (name === 'frommember' || name === 'fromlonlat')) {
      this.readCentre(name);
    } else if (isSearch && (name === 'byradius' || name === 'bybox')) {
      this.readSize(name);
    } else {
      throw SYNTAX_ERROR;
    }
  }

  private readCentre(option: string): void {
    if ((this.centreOption ??= option) !== option) throw SYNTAX_ERROR;
    const first = this.reader.value();
    if (option === 'fromlonlat') {
      this.centre = positionArguments(first, this.reader.value());
    } else if (this.zset !== null) {
      this.centre = positionOf(
        this.zset.store.score(first) ?? fail('ERR could not decode requested zset member'),
      );
    }
  }

  private readSize(option: string): void {
    const { reader } = this;
    const names = option === 'byradius' ? ['radius'] : ['width', 'height'];
    if ((this.sizeOption ??= option) !== option || reader.remaining <= names.length) throw SYNTAX_ERROR;
    const lengths = names.map((name) => floatArgument(reader.value(), `ERR need numeric ${name}`));
    if (lengths.some((length) => length < 0)) fail(`ERR ${names.reverse().join(' or ')} cannot be negative`);
    this.unit = unitArgument(reader.value());
    const [width, height] = lengths.map((length) => length * this.unit);
    this.size = option === 'byradius' ? { radius: width } : { width, height };
  }
}
