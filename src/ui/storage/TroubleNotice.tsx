import { type ReactNode, useState } from 'react';
import { defineMessages, useMessages } from '../i18n';
import { IconButton } from '../widgets/Button';
import { type Trouble, useTrouble } from './trouble';
import styles from './TroubleNotice.module.css';

const messages = defineMessages({
  en: {
    full: 'The browser’s storage is full, so your latest work may not be saved.',
    blocked: 'The browser does not let this page store anything, so your work is not being saved.',
    advice: ' Everything still works, and “Export all” in the sandbox saves it as a file.',
    dismiss: 'Dismiss',
  },
  zh: {
    full: '浏览器的存储已满，最新的内容可能没有保存。',
    blocked: '浏览器不允许本页面存储数据，你的内容不会被保存。',
    advice: '其他功能不受影响；可以在沙盒里用“全部导出”保存为文件。',
    dismiss: '关闭',
  },
});

export function TroubleNotice(): ReactNode {
  const text = useMessages(messages);
  const trouble = useTrouble((state) => state.sandbox ?? state.values);
  const [dismissed, setDismissed] = useState<Trouble | null>(null);
  if (trouble === null || trouble === dismissed) return null;
  return (
    <div className={styles.notice} role="alert">
      <p>{text[trouble] + text.advice}</p>
      <IconButton icon="cross" label={text.dismiss} onClick={() => setDismissed(trouble)} />
    </div>
  );
}
