import * as v from 'valibot';
import { checkLimit } from '../../base/limit-error';
import { LONGEST_CONFIG_FILE } from '../../server/config/file/read-file';
import { MOST_NODES } from '../site/site';
import type { NetworkMove } from './move';

const LONGEST_DELAY_MS = 60_000;
const LONGEST_FSYNC_MS = 10_000;
const MOST_REPLICAS = 5;
const MOST_CLIENTS = 100;

const whole = v.pipe(v.number(), v.safeInteger());
const text = v.pipe(v.string(), v.maxLength(4096), v.regex(/^[\x00-\xff]*$/));
const directives = v.optional(v.pipe(v.array(v.tuple([text, text])), v.maxLength(1000)));
const routing = v.picklist(['direct', 'cluster', 'sentinel']);
const node = whole;
const nodes = v.pipe(v.array(node), v.maxLength(MOST_NODES));

const MOVE: v.GenericSchema<unknown, NetworkMove> = v.variant('kind', [
  v.object({
    kind: v.literal('preset'),
    name: v.picklist(['replicas', 'sentinels', 'cluster']),
    directives,
    sentinelDirectives: directives,
    replicas: v.optional(whole),
    quorum: v.optional(whole),
  }),
  v.object({
    kind: v.literal('add'),
    directives,
    role: v.optional(v.picklist(['replica', 'sentinel', 'cluster'])),
    beside: v.optional(node),
  }),
  v.object({
    kind: v.picklist(['shutdown', 'kill', 'cut-power', 'pause', 'resume']),
    node,
    tear: v.optional(v.number()),
  }),
  v.object({ kind: v.literal('restart'), node, directives }),
  v.object({
    kind: v.literal('restart-from'),
    node,
    file: v.pipe(v.string(), v.maxLength(LONGEST_CONFIG_FILE)),
    client: v.optional(whole),
  }),
  v.object({ kind: v.literal('partition'), nodes, withWriter: v.optional(v.boolean()) }),
  v.object({ kind: v.literal('heal'), nodes: v.optional(nodes) }),
  v.object({
    kind: v.literal('set-disk'),
    node,
    fsyncMs: v.optional(v.number()),
    isFull: v.optional(v.boolean()),
  }),
  v.object({ kind: v.literal('drop-last-command'), node }),
  v.object({ kind: v.literal('delay'), node, ms: v.number() }),
  v.object({ kind: v.literal('attach'), client: whole, node, routing: v.optional(routing) }),
  v.object({ kind: v.literal('show'), node: v.nullable(node) }),
  v.object({ kind: v.literal('start-writer'), everyMs: v.number(), node, routing }),
  v.object({ kind: v.literal('stop-writer') }),
  v.object({ kind: v.literal('next-event'), until: v.optional(text) }),
]);

/** A move may come from a link or a file. Throws a RangeError unless it is well formed and within limits. */
export function checkMove(input: unknown, nodeCount: number): void {
  const result = v.safeParse(MOVE, input);
  if (!result.success) throw new RangeError('That is not a move of the network');
  const move = result.output;
  const named = ['node' in move ? move.node : null, 'beside' in move ? move.beside : null];
  for (const number of 'nodes' in move ? (move.nodes ?? []) : named)
    checkLimit('node', number ?? undefined, 1, nodeCount);

  if (move.kind === 'add') checkLimit('nodes', nodeCount + 1, 1, MOST_NODES);
  if (move.kind === 'cut-power') checkLimit('tear', move.tear, 0, 1);
  if (move.kind === 'delay') checkLimit('delayMs', move.ms, 0, LONGEST_DELAY_MS);
  if (move.kind === 'set-disk') checkLimit('fsyncMs', move.fsyncMs, 0, LONGEST_FSYNC_MS);
  if ('client' in move) checkLimit('client', move.client, 1, MOST_CLIENTS);
  if (move.kind === 'start-writer') checkLimit('everyMs', move.everyMs, 1, LONGEST_DELAY_MS);
  if (move.kind === 'preset') {
    checkLimit('replicas', move.replicas, 1, MOST_REPLICAS);
    checkLimit('quorum', move.quorum, 1, MOST_NODES);
  }
}
