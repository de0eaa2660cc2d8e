import { lazy, type ReactNode, Suspense } from 'react';
import { defineMessages, useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { ErrorBoundary } from '../widgets/ErrorBoundary';
import { Notice } from '../widgets/Notice';
import { showEditor, useEditorMode } from './mode';

const messages = defineMessages({
  en: { editor: 'Editor', title: 'Write commands, Lua or redis.conf', loading: 'Loading the editor…' },
  zh: { editor: '编辑器', title: '编写多条命令、Lua 脚本或 redis.conf', loading: '正在加载编辑器…' },
});

const Editor = lazy(async () => {
  // Monaco reads its own few words (the find box's, for one) once, as it loads.
  if (document.documentElement.lang.startsWith('zh')) await import('monaco-editor/nls/lang/zh-cn');
  return { default: (await import('./Editor')).Editor };
});

export function EditorSlot(): ReactNode {
  const text = useMessages(messages);
  const mode = useEditorMode(useSession());
  if (mode === undefined) return null;
  return (
    <div data-editor>
      <ErrorBoundary retryOn={mode}>
        <Suspense fallback={<Notice>{text.loading}</Notice>}>
          <Editor mode={mode} />
        </Suspense>
      </ErrorBoundary>
    </div>
  );
}

export function EditorToggle({ className }: { className: string }): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const isOpen = useEditorMode(session) !== undefined;
  return (
    <button
      className={className}
      title={text.title}
      aria-pressed={isOpen}
      onClick={() => showEditor(session, isOpen ? undefined : 'commands')}
    >
      {text.editor}
    </button>
  );
}
