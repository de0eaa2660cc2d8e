import { startRealRedis } from '../oracle/real-redis';
import { COMMANDS_PER_EPISODE, runEpisode } from './differential';

const MOST_DIFFERENCES_SHOWN = 20;

const [commands = 1_000_000, firstSeed = 1] = process.argv.slice(2).map(Number);
if (!(commands > 0) || !Number.isInteger(firstSeed)) {
  console.error('Usage: npm run fuzz [-- COMMANDS [FIRST_SEED]]');
  process.exit(2);
}

const real = await startRealRedis();
let episodes = 0;
let differences = 0;
while (episodes * COMMANDS_PER_EPISODE < commands && differences < MOST_DIFFERENCES_SHOWN) {
  const { difference } = await runEpisode(real, firstSeed + episodes++);
  if (difference === null) continue;
  differences++;
  console.log(difference);
}
await real.stop();
console.log(`${episodes * COMMANDS_PER_EPISODE} commands, ${differences} differences`);
process.exitCode = differences === 0 ? 0 : 1;
