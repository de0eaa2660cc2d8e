import type { ReactNode } from 'react';
import type { Cue } from '../../lessons/attempt';
import { draftConfigFile } from '../editor/config-draft';
import { openLua } from '../editor/documents';
import { scriptOfCommand } from '../editor/lua-command';
import { showEditor } from '../editor/mode';
import { OPEN_MESSAGES } from '../editor/OpenInEditor';
import { useMessages } from '../i18n';
import { MoveLabel } from '../labs/MoveLabel';
import { useSession } from '../state/hooks';
import { Icon } from '../widgets/Icon';
import { MESSAGES } from './messages';
import styles from './Script.module.css';
import { useStep, useStepPlayer } from './step-context';

/** One letter many times over, whose length matters and which nobody could count. */
const FILLER = /([a-z])\1{39,}/g;

function CueLine({ cue: { action, line = '' }, namesClient }: { cue: Cue; namesClient: boolean }): ReactNode {
  const text = useMessages(MESSAGES);
  const editorText = useMessages(OPEN_MESSAGES);
  const session = useSession();
  if (action.kind === 'command') {
    const script = scriptOfCommand(action.argv);
    return (
      <button
        className={styles.command}
        title={text.edit(line)}
        onClick={() => (script ? openLua(session, script) : session.setDraft(line, action.client))}
      >
        {namesClient && <small data-client={action.client}>{text.client(action.client ?? 1)}</small>}
        <code>
          {line.replace(FILLER, (filler, letter: string) => text.filler(letter.repeat(4), filler.length))}
        </code>
        <Icon name="edit" />
      </button>
    );
  }
  if (action.kind === 'network' && action.move.kind === 'restart-from') {
    const { file } = action.move;
    const edit = (): Promise<void> => draftConfigFile(session, file).then(() => showEditor(session, 'conf'));
    return (
      <>
        <span className={styles.aside}>
          <Icon name="skip" />
          <MoveLabel action={action} />
        </span>
        <button className={styles.command} title={editorText.open} onClick={() => void edit()}>
          <code className={styles.file}>{file}</code>
          <Icon name="edit" />
        </button>
      </>
    );
  }
  if (action.kind === 'lab') {
    return (
      <span className={styles.lab}>
        <MoveLabel action={action} />
      </span>
    );
  }
  if (action.kind === 'fill' && action.addWith) {
    const { addWith, prefix, first = 0, count } = action;
    return addWith.map((argv, index) => (
      <span key={index} className={styles.aside}>
        <Icon name="skip" />
        <code>{`${argv.join(' ')} ${prefix}${first} … ${prefix}${first + count - 1}`}</code>
      </span>
    ));
  }
  return (
    <span className={styles.aside}>
      <Icon name={action.kind === 'tick' || action.kind === 'advance' ? 'clock' : 'skip'} />
      {action.kind === 'tick' && text.tick}
      {action.kind === 'advance' && text.advance(action.ms)}
      {action.kind === 'fill' && text.fill(action)}
      {action.kind === 'traffic' && text.traffic(action)}
      {action.kind === 'network' && <MoveLabel action={action} />}
    </span>
  );
}

/** Members are added in batches so that a chart gets a point after each. They read better as one line. */
function joinBatches(cues: Cue[]): Cue[] {
  const joined: Cue[] = [];
  for (const cue of cues) {
    const [earlier, batch] = [joined.at(-1)?.action, cue.action];
    const goesOn =
      earlier?.kind === 'fill' &&
      batch.kind === 'fill' &&
      batch.addWith !== undefined &&
      batch.first === (earlier.first ?? 0) + earlier.count &&
      String([batch.prefix, batch.addWith]) === String([earlier.prefix, earlier.addWith]);
    if (goesOn) joined[joined.length - 1] = { action: { ...earlier, count: earlier.count + batch.count } };
    else joined.push(cue);
  }
  return joined;
}

/** A script's lines. A click on a command puts it in the console, or an EVAL's script in the editor, to be varied. */
export function Script({ cues = [], children }: { cues?: Cue[]; children?: ReactNode }): ReactNode {
  const namesClient = cues.some(({ action }) => action.kind === 'command' && action.client !== 1);
  return (
    <div className={styles.script}>
      <div className={styles.lines}>
        {joinBatches(cues).map((cue, index) => (
          <CueLine key={index} cue={cue} namesClient={namesClient} />
        ))}
      </div>
      {children}
    </div>
  );
}

export function RunBox({ name }: { name: string }): ReactNode {
  const text = useMessages(MESSAGES);
  const player = useStepPlayer();
  const { snapshot, playing } = useStep();
  const run = snapshot?.runs[name];
  return (
    <Script cues={run?.cues}>
      <button
        data-cue="once"
        className={styles.run}
        aria-disabled={playing || !run}
        onClick={() => void player.run(name)}
      >
        <Icon name={run?.fresh ? 'replay' : 'play'} />
        {run?.fresh ? text.runFresh : text.run}
      </button>
    </Script>
  );
}
