import { useCallback, useEffect, useState } from 'react';
import type { ConfigFindings, ShownFile } from '../../worker/config-file';
import { useSession } from '../state/hooks';
import { useFollowed } from '../state/use-followed';
import { followConfigFile } from './config-draft';

/** A long file is not read again for every key of a word. */
const CHECK_AFTER_MS = 150;

export interface CheckedText extends ConfigFindings {
  text: string;
}

/** The shown node's redis.conf, which the editor's text follows, and what the engine finds in that text. */
export function useConfigFile(
  isWanted: boolean,
  draft: string,
): { file: ShownFile | null; checked: CheckedText | null } {
  const session = useSession();
  const file = useFollowed(
    useCallback(
      async () => (isWanted ? session.engine.shownConfigFile(session.id) : null),
      [session, isWanted],
    ),
  );
  const [checked, setChecked] = useState<CheckedText | null>(null);
  const [fileText, isSentinel] = [file?.text, file?.isSentinel];

  useEffect(() => {
    if (fileText !== undefined) followConfigFile(session, fileText);
  }, [session, fileText]);

  useEffect(() => {
    if (!isWanted || isSentinel === undefined) return;
    const timer = setTimeout(() => {
      session.engine.checkConfigFile(draft, isSentinel).then(
        (findings) => setChecked({ ...findings, text: draft }),
        (error: unknown) => session.fail(error),
      );
    }, CHECK_AFTER_MS);
    return () => clearTimeout(timer);
  }, [session, isWanted, draft, isSentinel]);

  return { file, checked };
}
