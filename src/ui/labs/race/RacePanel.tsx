import type { ReactNode } from 'react';
import type { RaceMove } from '../../../engine/labs/race/move';
import type { RacePicture, ScriptPicture } from '../../../engine/labs/race/picture';
import type { GroupName, ScenarioName } from '../../../engine/labs/race/scenarios';
import { formatClock, useMessages } from '../../i18n';
import { Button, IconButton } from '../../widgets/Button';
import { Select } from '../../widgets/Select';
import { LabFrame } from '../LabFrame';
import { useLab } from '../use-lab';
import { Finder, Report } from './Finder';
import { MESSAGES } from './messages';
import { Invariant, Narration } from './Narration';
import { Program } from './Program';
import styles from './Race.module.css';
import { GROUP_TITLES, SCENARIO_TEXTS } from './scenario-texts';
import { Schedule } from './Schedule';
import { ScriptEditor } from './ScriptEditor';
import { Services } from './Services';
import { type Scheduler, SchedulerContext, TurnButton } from './TurnButton';
import { type Playback, usePlayback } from './use-playback';
import { useSearch } from './use-search';

interface LabProps {
  picture: RacePicture;
  make(move: RaceMove): Promise<boolean>;
}

function ScenarioPicker({ picture, make }: LabProps): ReactNode {
  const text = useMessages(MESSAGES);
  const [groupTitles, scenarioTexts] = [useMessages(GROUP_TITLES), useMessages(SCENARIO_TEXTS)];
  return (
    <Select
      aria-label={text.scenario}
      value={picture.scenario}
      onChange={({ target }) => void make({ kind: 'open', scenario: target.value as ScenarioName })}
    >
      {Object.entries(picture.groups).map(([group, names]) => (
        <optgroup key={group} label={groupTitles[group as GroupName]}>
          {names.map((name) => (
            <option key={name} value={name}>
              {scenarioTexts[name][0]}
            </option>
          ))}
        </optgroup>
      ))}
    </Select>
  );
}

function Controls({
  picture,
  make,
  playback: { shown, isPlaying, show, play },
}: LabProps & { playback: Playback }): ReactNode {
  const text = useMessages(MESSAGES);
  const { moments, faults } = picture;
  const last = moments.length - 1;
  const { isPartitioned, elapsedMs } = moments[shown];
  const isReplicated = faults.includes('failover');
  return (
    <div className={styles.row}>
      <TurnButton turn={{ kind: 'pass' }} title={text.passHint} />
      <time>{formatClock(elapsedMs)}</time>
      {isReplicated && <TurnButton turn={{ kind: 'replicate' }} />}
      {isReplicated && <TurnButton turn={{ kind: 'failover' }} />}
      {faults.includes('partition') && (
        <TurnButton turn={{ kind: isPartitioned && !isReplicated ? 'heal' : 'partition' }} />
      )}
      <span className={styles.transport}>
        <IconButton
          icon="back"
          label={text.back}
          aria-disabled={shown === 0}
          onClick={() => show(shown - 1)}
        />
        <IconButton
          icon={isPlaying ? 'pause' : 'play'}
          label={isPlaying ? text.hold : text.play}
          aria-disabled={last === 0}
          onClick={() => (isPlaying ? show(shown) : play())}
        />
        <IconButton
          icon="next"
          label={text.forward}
          aria-disabled={shown === last}
          onClick={() => show(shown + 1)}
        />
        <IconButton
          className={styles.toEnd}
          icon="skip"
          label={text.toEnd}
          aria-disabled={shown === last}
          onClick={() => show(last)}
        />
        <Button
          aria-disabled={last === 0}
          onClick={() => last > 0 && void make({ kind: 'schedule', turns: [], after: 0 })}
        >
          {text.startOver}
        </Button>
      </span>
    </div>
  );
}

function RaceLab({ picture, make }: LabProps): ReactNode {
  const text = useMessages(MESSAGES);
  const playback = usePlayback(picture);
  const { shown } = playback;
  const { moments, limits } = picture;
  const isFull = shown >= limits.turns;
  const scheduler: Scheduler = {
    turns: isFull ? [] : moments[shown].turns,
    take: (turn) =>
      void make({ kind: 'schedule', turns: [turn], ...(shown < moments.length - 1 && { after: shown }) }),
  };
  const driver = useSearch(picture, make);
  const editorOf = (script: ScriptPicture): ReactNode => (
    <ScriptEditor
      key={script.name}
      script={script}
      mostCharacters={limits.scriptLength}
      onApply={(source) => void make({ kind: 'edit', script: script.name, source })}
    />
  );

  return (
    <SchedulerContext value={scheduler}>
      <div className={styles.row}>
        <ScenarioPicker picture={picture} make={make} />
        <Finder picture={picture} driver={driver} />
      </div>
      <Report search={picture.search} mostStates={limits.states} isDriven={driver.isSearching} />
      <Invariant picture={picture} shown={shown} />
      <div className={styles.desk}>
        <Narration picture={picture} shown={shown} />
        <Controls picture={picture} make={make} playback={playback} />
      </div>
      <div className={styles.floor} data-threads={picture.threads.length} data-exported>
        <div className={styles.programs}>
          {picture.threads.map((plan, index) => (
            <Program key={plan.name} plan={plan} index={index} moments={moments.slice(0, shown + 1)} />
          ))}
        </div>
        <div className={styles.aside}>
          <Services picture={picture} moment={moments[shown]} />
          {picture.scripts.filter(({ isDraft }) => isDraft).map(editorOf)}
        </div>
      </div>
      {isFull && <p role="alert">{text.full(limits.turns)}</p>}
      <Schedule picture={picture} playback={playback} />
      <div className={styles.scripts}>{picture.scripts.filter(({ isDraft }) => !isDraft).map(editorOf)}</div>
    </SchedulerContext>
  );
}

export default function RacePanel(): ReactNode {
  const { picture, make } = useLab<RaceMove, RacePicture>('race');
  return <LabFrame className={styles.lab}>{picture && <RaceLab picture={picture} make={make} />}</LabFrame>;
}
