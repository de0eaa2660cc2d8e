import { join } from 'node:path';
import { version } from '../../package.json';
import { DamagedData } from '../../src/engine/persistence/start-up';
import { StartupError } from '../../src/engine/server/config/config';
import { parsePort, USAGE, UsageError } from '../serve/options';
import { serve } from '../serve/serve';
import { servePlayground } from './playground';

/** From bin/, where this is built to. */
const SITE = join(import.meta.dirname, '../dist');

async function playground(args: readonly string[]): Promise<void> {
  const hasPort = args.length === 2 && args[0] === '--port';
  if (args.length > 0 && !hasPort) throw new UsageError(`Did not expect '${args.join(' ')}'.\n${USAGE}`);
  const address = await servePlayground(SITE, hasPort ? parsePort(args[1]) : undefined);
  console.log(`Rehash is at ${address}\nPress Ctrl+C to stop.`);
}

try {
  const args = process.argv.slice(2);
  if (args.includes('--help') || args[0] === '-h') console.log(USAGE);
  else if (args[0] === '--version') console.log(version);
  else if (args[0] === 'serve') await serve(args.slice(1));
  else await playground(args);
} catch (error) {
  if (error instanceof DamagedData) console.error(`Cannot start: ${error.message.replace(/[^ -~]/g, '?')}`);
  else if (error instanceof StartupError) console.error(`Bad option ${error.message}`);
  else if (error instanceof UsageError) console.error(error.message);
  else throw error;
  process.exitCode = 1;
}
