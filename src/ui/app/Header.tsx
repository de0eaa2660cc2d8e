import type { ReactNode } from 'react';
import { ClockControls } from '../clock/ClockControls';
import { defineMessages, LOCALES, setLanguage, useLanguage, useMessages } from '../i18n';
import { SessionContext, useShownSession } from '../state/hooks';
import { setTheme, useTheme } from '../theme/theme';
import { Button, IconButton } from '../widgets/Button';
import styles from './App.module.css';
import type { Route } from './route';

const messages = defineMessages({
  en: {
    pages: { home: 'Demos', learn: 'Learn', drill: 'Drill', sandbox: 'Sandbox', reference: 'Commands' },
    version: 'Everything here behaves as this version of Redis does',
    light: 'Switch to the light theme',
    dark: 'Switch to the dark theme',
  },
  zh: {
    pages: { home: '演示', learn: '课程', drill: '刷题', sandbox: '沙盒', reference: '命令' },
    version: '这里的一切行为都以这个版本的 Redis 为准',
    light: '切换到浅色主题',
    dark: '切换到深色主题',
  },
});

const LINKS = [
  { page: 'home', href: '#/' },
  { page: 'learn', href: '#/learn' },
  { page: 'drill', href: '#/drill' },
  { page: 'sandbox', href: '#/sandbox' },
  { page: 'reference', href: '#/reference' },
] as const;

export function Header({ page }: { page: Route['page'] }): ReactNode {
  const text = useMessages(messages);
  const otherLanguage = useLanguage() === 'en' ? 'zh' : 'en';
  const otherTheme = useTheme() === 'dark' ? 'light' : 'dark';
  const session = useShownSession((state) => state.session);
  return (
    <header className={styles.header}>
      <a className={styles.brand} href="#/">
        <img src="./icon.svg" alt="" width="24" height="24" />
        <span>Rehash</span>
      </a>
      <nav className={styles.pages}>
        {LINKS.map((link) => (
          <a key={link.page} href={link.href} aria-current={link.page === page ? 'page' : undefined}>
            {text.pages[link.page]}
          </a>
        ))}
      </nav>
      <div className={styles.server}>
        <span className={styles.version} title={text.version}>
          Redis 7.0.15
        </span>
        {session && (
          <SessionContext value={session}>
            <ClockControls />
          </SessionContext>
        )}
      </div>
      <div className={styles.settings}>
        <Button variant="quiet" lang={LOCALES[otherLanguage]} onClick={() => setLanguage(otherLanguage)}>
          {otherLanguage === 'zh' ? '中文' : 'English'}
        </Button>
        <IconButton
          icon={otherTheme === 'dark' ? 'moon' : 'sun'}
          label={text[otherTheme]}
          onClick={() => setTheme(otherTheme)}
        />
      </div>
    </header>
  );
}
