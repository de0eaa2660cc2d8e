import { type Bytes, textFromBytes } from '../base/bytes';
import { formatDouble } from '../base/floats';
import { inPairs, resp2Form } from './encode-reply';
import { isArrayReply, type Protocol, type Reply, type TaggedReply } from './reply';
import { quote, quoteReadably } from './split-arguments';

export interface FormatOptions {
  /** The command that was answered: redis-cli prints the replies of a few without quotes. */
  argv?: readonly Bytes[];
  /** Show valid UTF-8 as text, where redis-cli would escape every byte above 127. */
  readable?: boolean;
}

const PRINTED_RAW = new Set([
  'info',
  'lolwut',
  'client info',
  'client list',
  'cluster info',
  'cluster nodes',
  'debug client-eviction',
  'debug htstats',
  'debug htstats-key',
  'latency doctor',
  'latency graph',
  'memory doctor',
  'memory malloc-stats',
]);

/** What redis-cli prints on a terminal, without the final line break. The result is text, not bytes. */
export function formatReply(reply: Reply, protocol: Protocol, options: FormatOptions = {}): string {
  const raw = printsRaw(options.argv ?? []) ? rawText(reply) : null;
  if (raw !== null) return terminalText(raw).replace(/\n$/, '');
  return new Formatter(protocol, options.readable ? quoteReadably : quote).format(reply, '');
}

function printsRaw(argv: readonly Bytes[]): boolean {
  const [name, subcommand] = argv.slice(0, 2).map((word) => word.toLowerCase());
  return PRINTED_RAW.has(name) || PRINTED_RAW.has(`${name} ${subcommand}`);
}

function rawText(reply: Reply): Bytes | null {
  if (typeof reply === 'string') return reply;
  return typeof reply === 'object' && reply !== null && 'text' in reply ? reply.text : null;
}

/** What a UTF-8 terminal shows for bytes that are written to it as they are. */
function terminalText(bytes: Bytes): string {
  const text =
    textFromBytes(bytes) ?? bytes.replace(/[\x80-\xff]+/g, (run) => textFromBytes(run) ?? '\ufffd');
  return text.replaceAll('\r\n', '\n');
}

class Formatter {
  constructor(
    private readonly protocol: Protocol,
    private readonly quoteString: (bytes: Bytes) => string,
  ) {}

  /** The first line carries on from what is already printed; later ones start with `indent`. */
  format(reply: Reply, indent: string): string {
    if (typeof reply === 'string') return this.quoteString(reply);
    if (typeof reply !== 'object') return `(integer) ${reply}`;
    if (reply === null) return '(nil)';
    if (isArrayReply(reply)) return this.formatList(reply, ')', 'array', indent);
    const received = this.protocol === 2 ? resp2Form(reply) : reply;
    return received === reply ? this.formatTagged(reply, indent) : this.format(received, indent);
  }

  private formatTagged(reply: TaggedReply, indent: string): string {
    switch (reply.type) {
      case 'status':
      case 'verbatim':
        return terminalText(reply.text);
      case 'error':
        return `(error) ${terminalText(reply.text)}`;
      case 'attributed':
        return this.format(reply.reply, indent);
      case 'null-array':
        return '(nil)';
      case 'double':
        return `(double) ${reply.spelling ?? formatDouble(reply.value)}`;
      case 'boolean':
        return `(${reply.value})`;
      case 'big-number':
        // redis-cli 7.0 exits on this type instead of printing it.
        return `(big number) ${reply.digits}`;
      case 'set':
        return this.formatList(reply.items, '~', 'set', indent);
      case 'push':
        return formatInvalidation(reply.items) ?? this.formatList(reply.items, ')', 'push', indent);
      case 'pairs':
        return this.format(inPairs(reply.items), indent);
      case 'map':
        return this.formatMap(reply.items, indent);
    }
  }

  private formatList(items: readonly Reply[], mark: string, noun: string, indent: string): string {
    if (items.length === 0) return `(empty ${noun})`;
    return numbered(items, mark, indent, (item, inner) => this.format(item, inner));
  }

  private formatMap(items: readonly Reply[], indent: string): string {
    if (items.length === 0) return '(empty hash)';
    return numbered(inPairs(items), '#', indent, ([key, value], inner) => {
      const lineBreak = takesSeveralLines(value) ? `\n${inner}` : '';
      return `${this.format(key, inner)} => ${lineBreak}${this.format(value, inner)}`;
    });
  }
}

function numbered<Item>(
  items: readonly Item[],
  mark: string,
  indent: string,
  formatItem: (item: Item, indent: string) => string,
): string {
  const width = String(items.length).length;
  const inner = indent + ' '.repeat(width + 2);
  return items
    .map((item, index) => `${String(index + 1).padStart(width)}${mark} ${formatItem(item, inner)}`)
    .join(`\n${indent}`);
}

function takesSeveralLines(reply: Reply): boolean {
  if (typeof reply !== 'object' || reply === null) return false;
  if (isArrayReply(reply)) return reply.length > 1 || reply.some(takesSeveralLines);
  if (!('items' in reply)) return false;
  return takesSeveralLines(
    reply.type === 'map' ? inPairs(reply.items).map(([, value]) => value) : reply.items,
  );
}

function formatInvalidation([kind, keys]: readonly Reply[]): string | null {
  if (kind !== 'invalidate' || !isArrayReply(keys)) return null;
  return `-> invalidate: ${keys.map((key) => `'${terminalText(rawText(key) ?? '')}'`).join(', ')}`;
}
