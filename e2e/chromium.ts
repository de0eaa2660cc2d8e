import { chromium } from '@playwright/test';
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findProgram } from '../tools/find-program';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const USUAL_PLACES = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

export const CHROMIUM_ARGUMENTS = ['--disable-background-networking', '--disable-component-update'];

/** The browser named by CHROMIUM_PATH, or one that is installed, or else Playwright's own, downloaded now. */
export function findChromium(): string {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen) {
    if (!existsSync(chosen)) throw new Error(`CHROMIUM_PATH is ${chosen}, which does not exist.`);
    return chosen;
  }
  const found =
    findProgram(PROGRAMS) ?? [...USUAL_PLACES, chromium.executablePath()].find((path) => existsSync(path));
  if (found) return found;
  console.log('No Chromium found, so Playwright will download one. Set CHROMIUM_PATH to use your own.');
  execSync('npx playwright install --no-shell chromium', { stdio: 'inherit' });
  return chromium.executablePath();
}
