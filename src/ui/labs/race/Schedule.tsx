import { type ReactNode, useEffect, useRef } from 'react';
import type { Happening, RacePicture } from '../../../engine/labs/race/picture';
import { formatDuration, type Language, useLanguage } from '../../i18n';
import { describeTurn } from './describe-move';
import { MESSAGES } from './messages';
import styles from './Schedule.module.css';
import type { Playback } from './use-playback';

/** A step as its verb and its reply, such as `GET → 10`. */
function labelOf(
  picture: RacePicture,
  { turn, line, exchange, passedMs }: Happening,
  language: Language,
): string {
  if (turn.kind === 'pass') return `+${formatDuration(passedMs, language)}`;
  if ('client' in turn) return MESSAGES[language][turn.kind];
  if (turn.kind !== 'step') return describeTurn(turn, language);
  if (exchange === null)
    return picture.threads.find(({ name }) => name === turn.thread)!.program[line!].split(' ')[0];
  const { text, node, reply, failure } = exchange;
  const verb = /\w+\.lua|EXEC$/.exec(text)?.[0] ?? text.split(' ')[0];
  const written = /^(?:UPDATE item SET \w+ =|SET (?!lock)\w+) (\w+)(?!.* WHERE)/.exec(text)?.[1];
  if (written !== undefined && failure === null) return `${verb} ${written}`;
  return `${verb}${node === null ? '' : ` #${node}`} → ${failure === null ? reply : '✕'}`;
}

/** The turns from left to right, in a lane for each thread. What befalls everyone crosses all the lanes. */
export function Schedule({
  picture,
  playback: { shown, show },
}: {
  picture: RacePicture;
  playback: Playback;
}): ReactNode {
  const language = useLanguage();
  const text = MESSAGES[language];
  const { threads, moments } = picture;
  const lanes = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const strip = lanes.current!;
    const current = strip.querySelector<HTMLElement>('[aria-current]')!;
    strip.scrollLeft = current.offsetLeft + current.offsetWidth / 2 - strip.clientWidth / 2;
  }, [shown, picture]);

  const rowOf = (happening: Happening | null): string => {
    const turn = happening?.turn;
    const owner = turn && ('thread' in turn ? turn.thread : 'client' in turn ? turn.client : null);
    return owner ? String(threads.findIndex(({ name }) => name === owner) + 1) : `1 / span ${threads.length}`;
  };

  return (
    <div
      ref={lanes}
      role="group"
      aria-label={text.schedule}
      className={styles.lanes}
      style={{ '--columns': moments.length } as object}
    >
      {threads.map(({ name }, index) => (
        <span key={name} className={styles.lane} style={{ gridRow: index + 1 }} aria-hidden>
          <b>{name}</b>
        </span>
      ))}
      {moments.map(({ happening, violation }, index) => {
        const label = happening ? labelOf(picture, happening, language) : text.start;
        return (
          <button
            key={index}
            type="button"
            style={{ gridRow: rowOf(happening), gridColumn: index + 2 }}
            aria-current={index === shown ? 'step' : undefined}
            aria-label={happening ? `${index}. ${describeTurn(happening.turn, language)}: ${label}` : label}
            title={happening?.exchange?.text}
            data-kind={happening?.turn.kind ?? 'pass'}
            data-ahead={index > shown}
            data-breaks={violation !== null && index <= shown && !moments[index - 1]?.violation}
            onClick={() => show(index)}
          >
            {label}
          </button>
        );
      })}
    </div>
  );
}
