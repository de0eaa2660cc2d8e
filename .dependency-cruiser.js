/** The engine's layers, lowest first. Each imports only from earlier ones. */
const ENGINE_LAYERS = [
  'base/',
  'frames/',
  'structures/',
  'values/',
  'keyspace/',
  'protocol/',
  'catalog/',
  'server/',
  'commands/',
  'scripting/',
  'persistence/',
  'replication/',
  'sentinel/',
  'cluster/',
  'redis\\.ts',
  'world/',
  'extras\\.ts',
  'labs/',
].map((layer) => `^src/engine/${layer}`);

const LAYERS = [
  ...ENGINE_LAYERS,
  '^src/lessons/',
  '^src/worker(/|\\.ts)',
  '^src/(ui/|main\\.tsx)',
  '^(tools|e2e)/',
];

/** A test may assemble a whole server to exercise one layer. */
const TESTS = '\\.test\\.tsx?$';

export default {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, index) => ({
      name: 'no-upward-import',
      severity: 'error',
      from: { path: layer, pathNot: TESTS },
      to: { path: LAYERS.slice(index + 1) },
    })),
    {
      name: 'engine-stays-in-the-worker',
      comment: 'The page may import any type, but code only from base/, protocol/ and catalog/.',
      severity: 'error',
      from: { path: '^src/(ui/|main\\.tsx)', pathNot: TESTS },
      to: {
        path: '^src/(engine/|worker)',
        pathNot: '^src/engine/(base|protocol|catalog)/',
        dependencyTypesNot: ['type-only'],
      },
    },
    {
      name: 'no-cycle',
      comment: 'Types may refer to each other; code may not.',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    tsPreCompilationDeps: true,
    includeOnly: '^(src|tools|e2e)/',
  },
};
