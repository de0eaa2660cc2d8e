import { type ReactNode, useEffect, useState } from 'react';
import type { Phase, Thread } from '../../../engine/labs/loop/picture';
import { formatNumber, useLanguage, useMessages } from '../../i18n';
import type { Meaning } from '../../theme/meaning';
import { Legend } from '../../views/kit';
import { TooltipArea } from '../../views/kit/TooltipArea';
import { Button, IconButton } from '../../widgets/Button';
import { Lanes } from './Lanes';
import { CLIENTS_DRAWN } from './lanes-layout';
import styles from './Loop.module.css';
import { ReactorParts } from './ReactorParts';
import { sentenceFor } from './sentences';
import { TRACE_WORDS } from './trace-words';
import {
  middleOf,
  movedTo,
  openingViewport,
  type ShownRun,
  stretchAround,
  stretchFor,
  type Zoom,
} from './viewport';

const PLAY_MS_PER_PHASE = 2200;
const ZOOM_FACTOR = 2.5;
const ZOOMS: Zoom[] = ['run', 'trips', 'turn'];

function nearestPhase(phases: Phase[], micros: number, thread: Thread): number {
  const distance = (phase: Phase): number =>
    phase.thread === thread ? Math.max(phase.start - micros, micros - phase.end, 0) : Infinity;
  const nearest = phases.reduce((best, phase) => (distance(phase) < distance(best) ? phase : best));
  return nearest.thread === thread || thread === 0
    ? phases.indexOf(nearest)
    : nearestPhase(phases, micros, 0);
}

/** One run: its swimlanes, and a playhead with a sentence for each phase. */
export function TraceView({ run }: { run: ShownRun }): ReactNode {
  const language = useLanguage();
  const words = useMessages(TRACE_WORDS);
  const [viewport, setViewport] = useState(() => openingViewport(run));
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const { index, stretch } = viewport;
  const { phases, turns } = run.trace;
  const { settings } = run.summary;
  const phase = phases[index];
  const turn = turns[Math.max(phase.turn, 0)];
  const isLast = index === phases.length - 1;
  const isPlaying = wantsToPlay && !isLast;

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(
      () => setViewport((now) => movedTo(index + 1, now, run, true)),
      PLAY_MS_PER_PHASE,
    );
    return () => clearTimeout(timer);
  }, [isPlaying, index, run]);

  const moveTo = (wanted: number, zoomsIn: boolean): void => {
    setWantsToPlay(false);
    setViewport(movedTo(wanted, viewport, run, zoomsIn));
  };
  const length = stretch.to - stretch.from;
  const zoomBy = (factor: number): void =>
    setViewport({ index, stretch: stretchAround(middleOf(phase), length / factor, run) });
  const undrawn = settings.clients - CLIENTS_DRAWN;

  return (
    <>
      <div className={styles.trace} data-exported>
        <p className={styles.sentence} role="status">
          {sentenceFor(phase, turn, settings, language)}
        </p>
        {settings.waitsWith !== 'blocking' && <ReactorParts phase={phase} turn={turn} settings={settings} />}
        <TooltipArea>
          <Lanes
            run={run}
            stretch={stretch}
            phase={phase}
            onPick={(micros, thread) => moveTo(nearestPhase(phases, micros, thread), false)}
            onPan={(middle) => setViewport({ index, stretch: stretchAround(middle, length, run) })}
          />
        </TooltipArea>
        <div className={styles.legend}>
          <Legend
            items={Object.entries(words.legend).map(([meaning, label]) => ({
              meaning: meaning as Meaning,
              label,
            }))}
          />
          {undrawn > 0 && <span>{words.moreClients(undrawn)}</span>}
        </div>
      </div>
      <div className={styles.controls}>
        <IconButton
          icon="back"
          label={words.previous}
          disabled={index === 0}
          onClick={() => moveTo(index - 1, true)}
        />
        <IconButton
          icon={isPlaying ? 'pause' : 'play'}
          label={isPlaying ? words.pause : words.play}
          disabled={isLast}
          onClick={() => setWantsToPlay(!isPlaying)}
        />
        <IconButton
          icon="next"
          label={words.next}
          disabled={isLast}
          onClick={() => moveTo(index + 1, true)}
        />
        <input
          type="range"
          aria-label={words.playhead}
          aria-valuetext={`${formatNumber(index + 1)} / ${formatNumber(phases.length)}: ${words.phases[phase.kind]}`}
          max={phases.length - 1}
          value={index}
          onChange={({ target }) => moveTo(target.valueAsNumber, false)}
        />
        {ZOOMS.map((zoom) => (
          <Button
            key={zoom}
            variant="quiet"
            onClick={() => setViewport({ index, stretch: stretchFor(zoom, index, run) })}
          >
            {words.zooms[zoom]}
          </Button>
        ))}
        <Button
          variant="quiet"
          aria-label={words.zoomOut}
          title={words.zoomOut}
          onClick={() => zoomBy(1 / ZOOM_FACTOR)}
        >
          −
        </Button>
        <Button
          variant="quiet"
          aria-label={words.zoomIn}
          title={words.zoomIn}
          onClick={() => zoomBy(ZOOM_FACTOR)}
        >
          +
        </Button>
      </div>
    </>
  );
}
