/** Chosen so that the first small skiplist has several levels. Some seeds make it a plain list. */
export const SANDBOX_SEED = 305;
