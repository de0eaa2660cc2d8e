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
import { useSession } from '../state/hooks';
import { Button, IconButton } from '../widgets/Button';
import { download } from '../widgets/download';
import { Icon } from '../widgets/Icon';
import { chosenCommands, moveToNextCommand } from './chosen-commands';
import { CodeArea, type CodeEditor } from './CodeArea';
import { documentsOf } from './documents';
import styles from './Editor.module.css';
import { type Alert, Findings } from './Findings';
import { commandOfScript, isLibrary } from './lua-command';
import { MESSAGES } from './messages';
import { type Mode, showEditor } from './mode';
import { provideLanguages } from './providers';
import { reviewCommands, reviewLua, tidyCommands, tidyLua } from './review';

const FILE_NAMES: Record<Mode, string> = { commands: 'commands.txt', lua: 'script.lua' };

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
  const review = useMemo(() => {
    if (mode === 'commands') return reviewCommands(reviewed, language);
    const given = {
      KEYS: argumentsIn(fields.KEYS)?.length ?? 0,
      ARGV: argumentsIn(fields.ARGV)?.length ?? 0,
    };
    return reviewLua(reviewed, given, language);
  }, [mode, reviewed, fields.KEYS, fields.ARGV, language]);

  useEffect(() => {
    const completeKey = (prefix: Bytes): Promise<Bytes[]> => session.consoles.completeKey(prefix);
    const providers = provideLanguages({ language, summaries, completeKey });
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

  function run(everything: boolean): void {
    const editor = code.current!;
    const selected = everything ? '' : editor.getModel()!.getValueInRange(editor.getSelection()!);
    if (mode === 'lua') runLuaUnlessDoubtful(selected || editor.getValue());
    else if (everything) runCommands(readCommands(editor.getValue()));
    else if (runCommands(chosenCommands(editor))) moveToNextCommand(editor);
  }

  function fix(): void {
    documents[mode].set(mode === 'lua' ? tidyLua(source) : tidyCommands(source));
  }

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    const content = await readTextFile(file);
    if (typeof content !== 'string') return refuse(content);
    const modeOfFile = /\.lua$/i.test(file.name) ? 'lua' : 'commands';
    documents[modeOfFile].set(content.replace(/\r\n?/g, '\n'));
    showEditor(session, modeOfFile);
  }

  function takeDroppedFile(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === 'drop') void open(event.dataTransfer.files[0]);
  }

  const runAllLabel =
    mode === 'commands' ? text.runAll : isLibrary(source) ? text.loadLibrary : text.runScript;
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
          {(['commands', 'lua'] as const).map((each) => (
            <button key={each} aria-pressed={each === mode} onClick={() => showEditor(session, each)}>
              {text.modes[each]}
            </button>
          ))}
        </div>
        {(hasSelection || mode === 'commands') && (
          <Button title="Ctrl+Enter" onClick={() => run(false)}>
            {hasSelection ? text.runSelection : text.runLine}
          </Button>
        )}
        <Button variant="primary" title="Ctrl+Shift+Enter" onClick={() => run(true)}>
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
        onRun={run}
        onSelect={setHasSelection}
      />
      <Findings
        alert={alert}
        review={review}
        source={reviewed}
        reminder={text.keys[mode]}
        onFix={fix}
        onStripPrompts={() => documents.commands.set(tidyCommands(source, (command) => command.text))}
      />
    </section>
  );
}
