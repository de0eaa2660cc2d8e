import { type Bytes, bytesFromText, upToNul } from '../../base/bytes';
import { parseDoubleLoosely } from '../../base/floats';
import type { Lua } from '../lua/lua';
import { JSON_ESCAPES } from './json-encoder';

export interface DecoderSettings {
  decodeDepth: number;
  decodesInvalidNumbers: string;
}

/** `kind` is what an error calls the token: cjson's name for it, or what is wrong with it. */
interface Token {
  kind: string;
  start: number;
  value?: Bytes | number | boolean;
}

const PUNCTUATION = new Map([
  ['{', 'T_OBJ_BEGIN'],
  ['}', 'T_OBJ_END'],
  ['[', 'T_ARR_BEGIN'],
  [']', 'T_ARR_END'],
  [':', 'T_COLON'],
  [',', 'T_COMMA'],
  ['', 'T_END'],
]);
const UNESCAPED = new Map([...JSON_ESCAPES].map(([character, letter]) => [letter, character]));

const SPACE = /[ \t\n\r]*/y;
const WORD = /true|false|null/y;
const PLAIN_TEXT = /[^"\\]*/y;
const UNICODE_ESCAPE =
  /\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}|\\u(?![dD][89a-fA-F])[\da-fA-F]{4}/y;
/** cjson reads numbers with C's `strtod`, which takes more than JSON allows. */
const NUMBER =
  /[-+]?(0x([\da-f]+\.?[\da-f]*|\.[\da-f]+)(p[-+]?\d+)?|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)/iy;
const START_OF_INVALID_NUMBER = /\+|-?(0[x\d]|inf|nan)/iy;

/** `cjson.decode` */
export class JsonDecoder {
  private readonly text: Bytes;
  private position = 0;

  constructor(
    private readonly lua: Lua,
    private readonly settings: DecoderSettings,
    text: Bytes,
  ) {
    if (text.length >= 2 && text.slice(0, 2).includes('\0')) {
      lua.raise('JSON parser does not support UTF-16 or UTF-32');
    }
    this.text = upToNul(text);
  }

  pushDocument(): void {
    this.pushValue(this.next(), 1);
    this.expect(this.next(), 'T_END', 'the end');
  }

  private pushValue(token: Token, depth: number): void {
    const { lua } = this;
    lua.reserve();
    if (token.value !== undefined) lua.push(token.value);
    else if (token.kind === 'T_NULL') lua.c.lua_pushlightuserdata(lua.L, 0);
    else if (token.kind === 'T_ARR_BEGIN') {
      this.pushTable(depth, 'T_ARR_END', 'comma or array end', (first, position) => {
        this.pushValue(first, depth + 1);
        lua.c.lua_rawseti(lua.L, -2, position);
      });
    } else {
      this.expect(token, 'T_OBJ_BEGIN', 'value');
      this.pushTable(depth, 'T_OBJ_END', 'comma or object end', (key) => {
        this.expect(key, 'T_STRING', 'object key string');
        lua.push(key.value!);
        this.expect(this.next(), 'T_COLON', 'colon');
        this.pushValue(this.next(), depth + 1);
        lua.popPair(-3);
      });
    }
  }

  private pushTable(
    depth: number,
    end: string,
    afterMember: string,
    readMember: (first: Token, position: number) => void,
  ): void {
    if (depth > this.settings.decodeDepth) {
      this.lua.raise(`Found too many nested data structures (${depth}) at character ${this.position}`);
    }
    this.lua.c.lua_createtable(this.lua.L, 0, 0);
    let token = this.next();
    if (token.kind === end) return;
    for (let position = 1; ; position++) {
      readMember(token, position);
      token = this.next();
      if (token.kind === end) return;
      this.expect(token, 'T_COMMA', afterMember);
      token = this.next();
    }
  }

  private expect({ kind, start }: Token, wanted: string, description: string): void {
    if (kind !== wanted)
      this.lua.raise(`Expected ${description} but found ${kind} at character ${start + 1}`);
  }

  private take(pattern: RegExp): Bytes | undefined {
    pattern.lastIndex = this.position;
    if (!pattern.test(this.text)) return undefined;
    return this.text.slice(this.position, (this.position = pattern.lastIndex));
  }

  private next(): Token {
    this.take(SPACE);
    const start = this.position;
    const character = this.text.charAt(start);
    const kind = PUNCTUATION.get(character);
    if (kind !== undefined || character === '"') {
      this.position++;
      return kind === undefined ? this.restOfString(start) : { kind, start };
    }
    const word = this.take(WORD);
    if (word === undefined) return this.number(start, /[-\d]/.test(character));
    return word === 'null' ? { kind: 'T_NULL', start } : { kind: 'T_BOOLEAN', start, value: word === 'true' };
  }

  private number(start: number, startsLikeJson: boolean): Token {
    const isInvalid = this.take(START_OF_INVALID_NUMBER) !== undefined;
    this.position = start;
    const isAllowed = isInvalid ? this.settings.decodesInvalidNumbers === 'on' : startsLikeJson;
    if (!isAllowed) return { kind: startsLikeJson ? 'invalid number' : 'invalid token', start };
    const digits = this.take(NUMBER);
    if (digits === undefined) return { kind: 'invalid number', start };
    return { kind: 'T_NUMBER', start, value: parseDoubleLoosely(digits) ?? NaN };
  }

  private restOfString(start: number): Token {
    const fault = (kind: string): Token => ({ kind, start: this.position });
    let value = '';
    for (;;) {
      value += this.take(PLAIN_TEXT);
      if (this.position === this.text.length) return fault('unexpected end of string');
      if (this.text[this.position] === '"') break;
      this.lua.reserve();
      const letter = this.text.charAt(this.position + 1);
      if (letter === 'u') {
        const escape = this.take(UNICODE_ESCAPE);
        if (escape === undefined) return fault('invalid unicode escape code');
        value += bytesFromText(JSON.parse(`"${escape}"`) as string);
      } else {
        if (!UNESCAPED.has(letter)) return fault('invalid escape code');
        value += UNESCAPED.get(letter);
        this.position += 2;
      }
    }
    this.position++;
    return { kind: 'T_STRING', start, value };
  }
}
