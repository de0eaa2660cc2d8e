import { EXTRA_HANDLERS } from './commands/extra-handlers';
import { PERSISTENCE_HANDLERS } from './persistence/handlers';
import { addHandlers } from './redis';

// Importing this file completes the engine. The page does so on demand, to keep its first load small.
addHandlers({ ...EXTRA_HANDLERS, ...PERSISTENCE_HANDLERS });
