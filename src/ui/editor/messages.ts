import { defineMessages, formatNumber, plural } from '../i18n';

export const MESSAGES = defineMessages({
  en: {
    editor: 'Editor',
    modes: { commands: 'Commands', lua: 'Lua' },
    codeLabel: 'Script. Ctrl+M lets Tab leave the editor.',
    runLine: 'Run line',
    runSelection: 'Run selection',
    runAll: 'Run all',
    runScript: 'Run script',
    loadLibrary: 'Load library',
    open: 'Open a file',
    save: 'Save as a file',
    close: 'Close the editor',
    keys: {
      commands: 'Ctrl+Enter runs a line or a selection · Tab completes',
      lua: 'Ctrl+Enter runs it with EVAL · Tab completes',
    },
    transcript: (skipped: number) =>
      `A transcript: ${plural(skipped, 'line')} without a prompt will not run.`,
    stripPrompts: 'Remove the prompts',
    unbalanced: (field: string) => `Nothing was run: a quote in ${field} is not closed.`,
  },
  zh: {
    editor: '编辑器',
    modes: { commands: '命令', lua: 'Lua' },
    codeLabel: '脚本。按 Ctrl+M 后可用 Tab 离开编辑器。',
    runLine: '执行本行',
    runSelection: '执行选中',
    runAll: '全部执行',
    runScript: '执行脚本',
    loadLibrary: '加载函数库',
    open: '打开文件',
    save: '另存为文件',
    close: '关闭编辑器',
    keys: {
      commands: 'Ctrl+Enter 执行本行或选中部分 · Tab 补全',
      lua: 'Ctrl+Enter 用 EVAL 执行 · Tab 补全',
    },
    transcript: (skipped) => `这是一段命令记录：没有提示符的 ${formatNumber(skipped)} 行不会执行。`,
    stripPrompts: '去掉提示符',
    unbalanced: (field) => `未执行：${field} 里的引号没有闭合。`,
  },
});
