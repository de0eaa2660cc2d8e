import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** Monaco is one chunk of about 3.4 MB. */
const LARGEST_FILE_BYTES = 5_000_000;

/**
 * A service worker that keeps the whole site. A new release waits until every tab of the old one is closed,
 * so an open page can still load its own chunks, and is never reloaded under the learner.
 */
export function offline(): Plugin[] {
  return VitePWA({
    injectRegister: false,
    manifest: {
      name: 'Rehash',
      short_name: 'Rehash',
      description: 'A see-through Redis in the browser.',
      theme_color: '#d6263f',
      icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
    },
    workbox: {
      globPatterns: ['**/*.{html,js,css,wasm,ttf}'],
      maximumFileSizeToCacheInBytes: LARGEST_FILE_BYTES,
      clientsClaim: true,
      skipWaiting: false,
      // Routes are in the fragment, so no other path is the page.
      navigateFallback: null,
    },
  });
}
