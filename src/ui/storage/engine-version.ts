import { version } from '../../../package.json';

/** Recorded with every saved world. It explains a replay that differs; the digest is what detects one. */
export const ENGINE_VERSION: string = version;
