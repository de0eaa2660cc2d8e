import type { ReactNode } from 'react';
import { defineMessages, useMessages } from '../i18n';
import { Notice } from '../widgets/Notice';

const messages = defineMessages({
  en: { title: 'There is no such page', home: 'Go to the home page' },
  zh: { title: '没有这个页面', home: '回到首页' },
});

export function NotFound(): ReactNode {
  const text = useMessages(messages);
  return (
    <Notice>
      <h1>{text.title}</h1>
      <p>
        <code>{location.hash}</code>
      </p>
      <a href="#/">{text.home}</a>
    </Notice>
  );
}
