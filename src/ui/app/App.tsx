import { lazy, type ReactNode, Suspense, useLayoutEffect } from 'react';
import { HomePage } from '../home/HomePage';
import { defineMessages, LOCALES, useLanguage } from '../i18n';
import { TroubleNotice } from '../storage/TroubleNotice';
import { useTheme } from '../theme/theme';
import { ErrorBoundary } from '../widgets/ErrorBoundary';
import styles from './App.module.css';
import { Header } from './Header';
import { type Route, useRoute } from './route';

const DrillPage = lazy(() => import('../drill/DrillPage'));
const RevisionSheet = lazy(() => import('../learn/RevisionSheet'));
const LearnPage = lazy(async () => ({ default: (await import('../learn/LearnPage')).LearnPage }));
const SandboxPage = lazy(async () => ({ default: (await import('../sandbox/SandboxPage')).SandboxPage }));
const NotFound = lazy(async () => ({ default: (await import('./NotFound')).NotFound }));
const SharedPage = lazy(async () => ({ default: (await import('../share/SharedPage')).SharedPage }));
const ReferencePage = lazy(async () => ({
  default: (await import('../reference/ReferencePage')).ReferencePage,
}));

const messages = defineMessages({
  en: { title: 'Rehash: a see-through Redis' },
  zh: { title: 'Rehash：看得见内部的 Redis' },
});

function Page({ route }: { route: Route }): ReactNode {
  switch (route.page) {
    case 'home':
      return <HomePage />;
    case 'sandbox':
      return <SandboxPage />;
    case 'learn':
      return <LearnPage lesson={route.lesson} step={route.step} />;
    case 'share':
      return <SharedPage payload={route.payload} />;
    case 'reference':
      return <ReferencePage slug={route.command} />;
    case 'drill':
      return <DrillPage round={route.round} />;
    case 'revision':
      return <RevisionSheet />;
    default:
      return <NotFound />;
  }
}

export function App(): ReactNode {
  const route = useRoute();
  const language = useLanguage();
  const theme = useTheme();
  useLayoutEffect(() => {
    document.documentElement.lang = LOCALES[language];
    document.documentElement.dataset.theme = theme;
    document.title = messages[language].title;
  }, [language, theme]);
  return (
    <div className={styles.app}>
      <div>
        <Header page={route.page} />
        <TroubleNotice />
      </div>
      <main className={styles.page}>
        <ErrorBoundary retryOn={JSON.stringify(route)}>
          <Suspense>
            <Page route={route} />
          </Suspense>
        </ErrorBoundary>
      </main>
    </div>
  );
}
