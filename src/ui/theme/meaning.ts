/** The states that data can be drawn in. Set one as `data-meaning`, then paint with `--stroke` and `--fill`. */
export type Meaning = 'rest' | 'examined' | 'moving' | 'new' | 'expired' | 'evicted';
