import {
  type DragEvent,
  type ReactNode,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { type Bytes, bytesFromText } from '../../engine/base/bytes';
import { splitArguments } from '../../engine/protocol/split-arguments';
import { doubtsIn, fixed } from '../console/language/doubts';
import { INPUT_MESSAGES } from '../console/language/input-messages';
import { type FoundCommand, readCommands } from '../console/language/read-commands';
import { readTextFile, type Refusal, refusalOfCommands, refusalOfText } from '../console/language/read-input';
import { useSummaries } from '../console/use-summaries';
import { useLanguage, useMessages } from '../i18n';
import { nodeName } from '../network/names';
import { useSession } from '../state/hooks';
import { Button, IconButton } from '../widgets/Button';
import { download } from '../widgets/download';
import { Icon } from '../widgets/Icon';
import { chosenCommands, moveToNextCommand } from './chosen-commands';
import { CodeArea, type CodeEditor } from './CodeArea';
import { draftConfigFile } from './config-draft';
import { provideConfigLanguage } from './config-language';
import { documentsOf } from './documents';
import styles from './Editor.module.css';
import { type Alert, Findings } from './Findings';
import { commandOfScript, isLibrary } from './lua-command';
import { MESSAGES } from './messages';
import { type Mode, showEditor, wasOpenedUnasked } from './mode';
import { provideLanguages } from './providers';
import { reviewCommands, reviewLua, tidyCommands, tidyLua } from './review';
import { reviewConfig } from './review-config';
import { useConfigFile } from './use-config-file';

const FILE_NAMES: Record<Mode, string> = { commands: 'commands.txt', lua: 'script.lua', conf: 'redis.conf' };
const MODES = Object.keys(FILE_NAMES) as Mode[];

function modeOfFile({ name }: File, present: Mode): Mode {
  if (/\.lua$/i.test(name)) return 'lua';
  return present === 'conf' || /\.conf(\.|$)/i.test(name) ? 'conf' : 'commands';
}

function argumentsIn(field: string): Bytes[] | null {
  return splitArguments(bytesFromText(field));
}

export function Editor({ mode }: { mode: Mode }): ReactNode {
  const text = useMessages(MESSAGES);
  const inputText = useMessages(INPUT_MESSAGES);
  const language = useLanguage();
  const summaries = useSummaries();
  const session = useSession();
  const documents = documentsOf(session);
  const code = useRef<CodeEditor>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [hasSelection, setHasSelection] = useState(false);
  const source = documents[mode].use();
  const fields = { KEYS: documents.keys.use(), ARGV: documents.args.use() };
  // An alert is about the text as it was, so an edit dismisses it.
  const state = [mode, source, fields.KEYS, fields.ARGV];
  const [raised, setRaised] = useState<{ alert: Alert; state: string[] } | null>(null);
  const alert = raised?.state.every((part, index) => part === state[index]) ? raised.alert : null;
  const raise = (next: Alert | null): void => setRaised(next && { alert: next, state });
  const refuse = (refusal: Refusal): void => raise({ message: inputText.refusal(refusal) });

  const reviewed = useDeferredValue(source);
  const { file, checked } = useConfigFile(mode === 'conf', source);
  const review = useMemo(() => {
    if (mode === 'conf') return reviewConfig(checked, language);
    if (mode === 'commands') return reviewCommands(reviewed, language);
    const given = {
      KEYS: argumentsIn(fields.KEYS)?.length ?? 0,
      ARGV: argumentsIn(fields.ARGV)?.length ?? 0,
    };
    return reviewLua(reviewed, given, language);
  }, [mode, reviewed, checked, fields.KEYS, fields.ARGV, language]);

  useEffect(() => {
    const completeKey = (prefix: Bytes): Promise<Bytes[]> => session.consoles.completeKey(prefix);
    const providers = [
      ...provideLanguages({ language, summaries, completeKey }),
      ...provideConfigLanguage(language, () => session.engine.optionGuides()),
    ];
    return () => providers.forEach((provider) => provider.dispose());
  }, [session, language, summaries]);

  function submit(lines: string[]): void {
    raise(null);
    const client = session.consoles.store.getState().active;
    for (const line of lines) void session.submit(line, client);
  }

  function runCommands(commands: FoundCommand[]): boolean {
    const refusal = refusalOfCommands(commands);
    const doubtful = commands.find(({ doubts }) => doubts.length > 0);
    const runAsIs = (): void => submit(commands.map((command) => command.text));
    if (refusal) refuse(refusal);
    else if (!doubtful) runAsIs();
    else {
      const fixAndRun = (): void => {
        fix();
        submit(commands.map(fixed));
      };
      const message = inputText.atLine(doubtful.row + 1) + inputText.causes[doubtful.doubts[0].kind];
      raise({ message, fixAndRun, runAsIs });
    }
    return !refusal && !doubtful;
  }

  function runLua(script: string, { KEYS, ARGV } = fields): void {
    const [keys, args] = [argumentsIn(KEYS), argumentsIn(ARGV)];
    if (!keys || !args) return raise({ message: text.unbalanced(keys ? 'ARGV' : 'KEYS') });
    raise(null);
    const client = session.consoles.store.getState().active;
    void session.run([{ kind: 'command', argv: commandOfScript({ source: script, keys, args }), client }]);
  }

  function runLuaUnlessDoubtful(script: string): void {
    const [doubt] = Object.values(fields).flatMap(doubtsIn);
    if (!doubt) return runLua(script);
    const [KEYS, ARGV] = Object.values(fields).map((field) =>
      fixed({ text: field, doubts: doubtsIn(field) }),
    );
    const fixAndRun = (): void => {
      documents.keys.set(KEYS);
      documents.args.set(ARGV);
      runLua(script, { KEYS, ARGV });
    };
    raise({ message: inputText.causes[doubt.kind], fixAndRun, runAsIs: () => runLua(script) });
  }

  async function restartFromFile(): Promise<void> {
    if (file === null) return;
    raise(null);
    const { node, isRunning, isSentinel } = file;
    const client = session.consoles.store.getState().active;
    await session.run([{ kind: 'network', move: { kind: 'restart-from', node, file: source, client } }]);
    const { faults } = await session.engine.checkConfigFile(source, isSentinel);
    if (faults.length > 0 && isRunning) raise({ message: text.leftRunning });
  }

  function run(everything: boolean): void {
    if (mode === 'conf') return void restartFromFile().catch((error: unknown) => session.fail(error));
    const editor = code.current!;
    const selected = everything ? '' : editor.getModel()!.getValueInRange(editor.getSelection()!);
    if (mode === 'lua') runLuaUnlessDoubtful(selected || editor.getValue());
    else if (everything) runCommands(readCommands(editor.getValue()));
    else if (runCommands(chosenCommands(editor))) moveToNextCommand(editor);
  }

  function fix(): void {
    documents[mode].set(mode === 'lua' ? tidyLua(source) : tidyCommands(source));
  }

  async function open(chosen: File | undefined): Promise<void> {
    if (!chosen) return;
    const content = await readTextFile(chosen);
    if (typeof content !== 'string') return refuse(content);
    const [next, lines] = [modeOfFile(chosen, mode), content.replace(/\r\n?/g, '\n')];
    if (next === 'conf') await draftConfigFile(session, lines);
    else documents[next].set(lines);
    showEditor(session, next);
  }

  function takeDroppedFile(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === 'drop') void open(event.dataTransfer.files[0]);
  }

  const startLabel = file?.isRunning === false ? text.start : text.restart;
  const runAllLabel = {
    commands: text.runAll,
    lua: isLibrary(source) ? text.loadLibrary : text.runScript,
    conf: file?.isAlone === false ? `${startLabel} ${nodeName(file.node)}` : startLabel,
  }[mode];
  const serverFile = documents.confBase.use();
  const isUnapplied = mode === 'conf' && source !== serverFile;
  return (
    <section
      className={styles.editor}
      aria-label={text.editor}
      onDragOverCapture={takeDroppedFile}
      onDropCapture={takeDroppedFile}
      onPasteCapture={(event) => {
        const refusal = refusalOfText(source + event.clipboardData.getData('text/plain'));
        if (!refusal) return;
        event.preventDefault();
        event.stopPropagation();
        refuse(refusal);
      }}
    >
      <div className={styles.bar}>
        <div className={styles.modes}>
          {MODES.map((each) => (
            <button key={each} aria-pressed={each === mode} onClick={() => showEditor(session, each)}>
              {text.modes[each]}
            </button>
          ))}
        </div>
        {(mode === 'commands' || (mode === 'lua' && hasSelection)) && (
          <Button title="Ctrl+Enter" onClick={() => run(false)}>
            {hasSelection ? text.runSelection : text.runLine}
          </Button>
        )}
        {isUnapplied && (
          <IconButton icon="undo" label={text.revert} onClick={() => documents.conf.set(serverFile)} />
        )}
        <Button
          variant="primary"
          title={mode === 'conf' ? text.fromThisFile : 'Ctrl+Shift+Enter'}
          onClick={() => run(true)}
        >
          <Icon name="play" /> {runAllLabel}
        </Button>
        <IconButton icon="folder" label={text.open} onClick={() => picker.current!.click()} />
        <IconButton
          icon="download"
          label={text.save}
          onClick={() => download(FILE_NAMES[mode], new Blob([source]))}
        />
        <IconButton icon="cross" label={text.close} onClick={() => showEditor(session, undefined)} />
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => void open(target.files?.[0]).then(() => (target.value = ''))}
        />
      </div>
      {mode === 'lua' && !isLibrary(source) && (
        <div className={styles.fields}>
          {(['KEYS', 'ARGV'] as const).map((name) => (
            <label key={name}>
              {name}
              <input
                value={fields[name]}
                spellCheck={false}
                autoCapitalize="off"
                onChange={({ target }) => documents[name === 'KEYS' ? 'keys' : 'args'].set(target.value)}
                onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && run(true)}
              />
            </label>
          ))}
        </div>
      )}
      <CodeArea
        ref={code}
        document={documents[mode]}
        mode={mode}
        review={review}
        takesFocus={!wasOpenedUnasked(session)}
        onRun={run}
        onSelect={setHasSelection}
      />
      <Findings
        alert={alert}
        review={review}
        source={mode === 'conf' ? (checked?.text ?? '') : reviewed}
        reminder={isUnapplied ? `${text.notApplied} · ${text.keys.conf}` : text.keys[mode]}
        isWordy={mode === 'conf'}
        onFix={fix}
        onStripPrompts={() => documents.commands.set(tidyCommands(source, (command) => command.text))}
      />
    </section>
  );
}
