import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { LOOPBACK } from '../serve/options';

export interface Load {
  /** `__rand_int__` stands for a 12-digit number below `keyRange`. */
  argv: readonly string[];
  requests: number;
  pipeline: number;
  keyRange: number;
  /** 50 by default, as in redis-benchmark. */
  clients?: number;
}

/** Requests a second, as measured by Redis's own load generator. It fails on any error reply. */
export async function requestsPerSecond(port: number, load: Load): Promise<number> {
  const { argv, requests, pipeline, keyRange, clients = 50 } = load;
  const options = {
    '-h': LOOPBACK,
    '-p': port,
    '-n': requests,
    '-P': pipeline,
    '-r': keyRange,
    '-c': clients,
  };
  const flags = Object.entries(options).flatMap(([name, value]) => [name, String(value)]);
  const { stdout } = await promisify(execFile)('redis-benchmark', [...flags, '--csv', ...argv]);
  // The row starts with the command, which may hold anything, and ends with the rate and six latencies.
  return Number(stdout.trim().split('","').at(-7));
}
