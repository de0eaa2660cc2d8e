import { upToNul } from '../../base/bytes';
import { type Option, OptionError } from './option';

/** What `A` stands for. */
const USUAL_CLASSES = 'g$lshzxetd';
/** In the order in which CONFIG GET shows them. */
const LETTERS = `${USUAL_CLASSES}nKEm`;

/** `notify-keyspace-events`. Its value is the letters that are on, with `A` spelled out. */
export const KEYSPACE_EVENTS_OPTION: Option<string> = {
  initial: '',
  parse(input) {
    const given = upToNul(input);
    if ([...given].some((letter) => letter !== 'A' && !LETTERS.includes(letter))) {
      throw new OptionError("Invalid event class character. Use 'Ag$lshzxeKEtmdn'.");
    }
    const isOn = (letter: string): boolean =>
      given.includes(letter) || (given.includes('A') && USUAL_CLASSES.includes(letter));
    const value = [...LETTERS].filter(isOn).join('');
    // Beside `A`, Redis 7.0 forgets to show `n`, though it is on.
    const text = value.startsWith(USUAL_CLASSES)
      ? `A${value.slice(USUAL_CLASSES.length).replace('n', '')}`
      : value;
    return { value, text };
  },
};
