import { type Bytes, ownedSlice } from '../../base/bytes';
import { EPOCH_MICROS } from '../clock';
import type { Machine } from '../site/machine';
import type { Site } from '../site/site';
import type { Segment, Socket } from '../site/socket';
import type { Convoy, LinkPicture, MessagePicture, Party, Topic } from './picture';

const MESSAGES_KEPT = 300;
/** So that heartbeats do not push out what told a story, as many again are kept of the rest. */
const TELLING_MESSAGES_KEPT = 200;
const BYTES_SHOWN = 600;
const LONGEST_LABEL = 24;
const BUS_PORT_OFFSET = 10_000;

const ROUTINE = /^(PING|PONG|INFO|REPLCONF ACK|CLIENT SETNAME|SUBSCRIBE|hello|newline|ping|pong)$/;
const ROUTINE_REPLIES = /^(\+PONG|\+OK\r\n(\+PONG|$)|:\d+\r\n|\$\d+\r\n# )/;
const TCP_LABELS = { dial: 'SYN', accept: 'SYN-ACK', close: 'FIN' };
/** The commands whose first argument says more than their name. */
const TWO_WORDS = /^(REPLCONF|SENTINEL|CLUSTER|CLIENT|CONFIG)$/;

interface Entry {
  index: number;
  segment: Segment;
  topic: Topic;
  label: string;
  isRoutine: boolean;
}

/** The latest of what has crossed the network, for the view. */
export class Traffic {
  private count = 0;
  private readonly latest: Entry[] = [];
  private readonly telling: Entry[] = [];
  private readonly entries = new WeakMap<Segment, Entry>();
  /** What a connection is for shows when it is made: a replica may be a master by the time it closes. */
  private readonly topics = new WeakMap<Socket, Topic>();

  constructor(private readonly site: Site) {
    site.wires.tap = (segment) => this.note(segment);
  }

  messages(): MessagePicture[] {
    const recent = this.latest.slice(-MESSAGES_KEPT);
    const earlier = this.telling.slice(-TELLING_MESSAGES_KEPT).filter(({ index }) => index < recent[0].index);
    return [...earlier, ...recent].map((entry) => this.pictureOf(entry));
  }

  convoys(): Convoy[] {
    const wires = new Map<string, Entry[]>();
    for (const socket of new Set(this.sockets().flatMap((each) => [each, each.peer ?? each]))) {
      if (socket.underway.length === 0) continue;
      const wire = `${socket.owner.machine.ip} ${socket.far!.ip}`;
      wires.set(
        wire,
        (wires.get(wire) ?? []).concat(socket.underway.map((segment) => this.entries.get(segment)!)),
      );
    }
    return [...wires.values()].map((entries) => {
      const telling = entries.filter(({ isRoutine }) => !isRoutine);
      return { message: this.pictureOf(telling.at(0) ?? entries[0]), count: telling.length };
    });
  }

  links(): LinkPicture[] {
    const links = new Map<string, LinkPicture>();
    for (const socket of this.sockets()) {
      const caller = socket.isCaller ? socket : socket.peer!;
      if (caller.far === null || caller.isClosed) continue;
      const link = {
        from: this.partyOf(caller.owner.machine),
        to: this.partyOf(caller.far),
        topic: this.topicOf(caller),
      };
      links.set(Object.values(link).join(), link);
    }
    return [...links.values()];
  }

  private sockets(): Socket[] {
    return this.site.nodes.flatMap(({ process }) => [...(process?.sockets ?? [])]);
  }

  private pictureOf({ segment, ...entry }: Entry): MessagePicture {
    return {
      ...entry,
      from: this.partyOf(segment.from.owner.machine),
      to: this.partyOf(segment.from.far!),
      bytes: ownedSlice(segment.bytes, 0, BYTES_SHOWN),
      length: segment.bytes.length,
      sentAtMs: (segment.sentAtMicros - EPOCH_MICROS) / 1000,
      arrivesAtMs: (segment.arrivesAtMicros - EPOCH_MICROS) / 1000,
      fate: segment.fate,
    };
  }

  private note(segment: Segment): void {
    const { from, kind, bytes } = segment;
    const topic = this.topicOf(from.isCaller ? from : from.peer!);
    const label = kind === 'data' ? labelOf(bytes) : TCP_LABELS[kind];
    const isRoutine =
      kind !== 'data' || ROUTINE.test(label) || (topic === 'sentinel' && ROUTINE_REPLIES.test(bytes));
    const entry = { index: this.count++, segment, topic, label, isRoutine };
    this.entries.set(segment, entry);
    keep(this.latest, entry, MESSAGES_KEPT);
    if (!isRoutine) keep(this.telling, entry, TELLING_MESSAGES_KEPT);
  }

  private topicOf(caller: Socket): Topic {
    let topic = this.topics.get(caller);
    if (topic === undefined) this.topics.set(caller, (topic = this.purposeOf(caller)));
    return topic;
  }

  private purposeOf({ owner, far, farPort }: Socket): Topic {
    const node = this.site.nodes[this.partyOf(owner.machine) - 1];
    if (node === undefined) return 'client';
    if (node.isSentinel) return 'sentinel';
    if (farPort === (this.site.nodes[this.partyOf(far!) - 1]?.port ?? 0) + BUS_PORT_OFFSET) return 'cluster';
    return node.process?.server.keyspace.followsMaster ? 'replication' : 'client';
  }

  private partyOf(machine: Machine): Party {
    return this.site.nodes.findIndex((node) => node.machine === machine) + 1;
  }
}

function keep(list: Entry[], entry: Entry, count: number): void {
  if (list.push(entry) > 2 * count) list.splice(0, count);
}

/** A chunk may hold several commands. The first that is more than a preamble names it. */
function labelOf(chunk: Bytes): string {
  const head = chunk.slice(0, 256).replace(/^\n+/, '');
  if (head[0] === '{') return /"type":"([^"]+)"/.exec(head)?.[1] ?? 'bus';
  if (head.includes('__sentinel__:hello') && !head.includes('SUBSCRIBE')) return 'hello';
  if (/^(\$(EOF:\w+|\d+)\r\n)?REDIS\d{4}/.test(head)) return 'RDB';
  if (head === '') return 'newline';
  if (/^\$\d+\r\n# /.test(head)) return 'INFO';
  if ('+-:'.includes(head[0])) return head.split(/[ \r]/)[0].replace(/^\+/, '').slice(0, LONGEST_LABEL);
  const commands = [...head.matchAll(/(?:^|\n)\*\d+\r\n\$\d+\r\n([a-z]+)\r(?=(?:\n\$\d+\r\n([\w-]+))?)/gi)];
  const [, name = '', argument = ''] =
    commands.find(([, word]) => !/^(select|multi|ping)$/i.test(word)) ?? commands.at(0) ?? [];
  const label = name.toUpperCase();
  if (label === '') return /^[*$]/.test(head) ? 'reply' : 'data';
  return TWO_WORDS.test(label) ? `${label} ${argument.toUpperCase()}` : label.slice(0, LONGEST_LABEL);
}
