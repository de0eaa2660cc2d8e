import { upToNul } from '../base/bytes';
import { fail } from '../base/errors';
import { mapReply, type Reply, verbatim } from '../protocol/reply';
import type { Call, Handlers } from '../server/call';
import { keyword } from './arguments';
import { catalogHelp } from './help';
import { latencyAdvice, latencyGraph } from './latency-reports';

function latest({ server }: Call): Reply {
  return [...server.latency.series].map(([event, { samples, worstMs }]) => [
    event,
    ...samples.at(-1)!,
    worstMs,
  ]);
}

function history({ argv, server }: Call): Reply {
  return server.latency.series.get(upToNul(argv[2]))?.samples.map((sample) => [...sample]) ?? [];
}

function graph({ argv, server }: Call): Reply {
  const event = upToNul(argv[2]);
  const series = server.latency.series.get(event) ?? fail(`ERR No samples available for event '${event}'`);
  return verbatim(latencyGraph(event, series, server.unixSeconds));
}

function reset({ argv, server: { latency } }: Call): Reply {
  const events = argv.length > 2 ? argv.slice(2).map(keyword) : [...latency.series.keys()];
  return events.filter((event) => latency.series.delete(event)).length;
}

/** The name of a container stands for its subcommands too. */
function histogram({ argv, server }: Call): Reply {
  const { all } = server.commands;
  const names = argv.slice(2).map((name) => name.toLowerCase());
  const commands =
    names.length === 0
      ? all
      : names.flatMap((wanted) => all.filter(({ name }) => name === wanted || name.startsWith(`${wanted}|`)));
  return mapReply(
    commands.flatMap(({ name, stats: { histogram } }) =>
      histogram === null
        ? []
        : [
            name,
            mapReply(['calls', histogram.total, 'histogram_usec', mapReply(histogram.cumulative().flat())]),
          ],
    ),
  );
}

export const LATENCY_HANDLERS: Handlers = {
  'latency|latest': latest,
  'latency|history': history,
  'latency|graph': graph,
  'latency|reset': reset,
  'latency|histogram': histogram,
  'latency|doctor': ({ server }) => verbatim(latencyAdvice(server)),
  'latency|help': catalogHelp,
};
