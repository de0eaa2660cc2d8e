const MB = 2 ** 20;

/** For the RDB and AOF files that a user opens. */
export const FILE_LIMITS = {
  /** Of all the files that are read, together. */
  fileBytes: 100 * MB,
  /** Small keys take four to five times as much in Redis's memory as in a file. */
  dataBytes: 512 * MB,
  files: 500,
  newestRdbVersion: 12,
};
