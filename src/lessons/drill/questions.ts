import type { CourseEntry, Translations } from '../course';
import type { Block, Inline } from '../prose';
import { CACHE_FAILURE_CLAIMS } from './claims/cache-failures';
import type { Claim } from './claims/claim';
import { CONSISTENCY_CLAIMS } from './claims/consistency';
import { CLUSTER_CLAIMS } from './claims/cluster';
import { DATA_TYPE_CLAIMS } from './claims/data-types';
import { MEMORY_CLAIMS } from './claims/expiry-and-memory';
import { PERSISTENCE_CLAIMS } from './claims/persistence';
import { REPLICATION_CLAIMS } from './claims/replication';
import { SENTINEL_CLAIMS } from './claims/sentinel';
import { LOCK_CLAIMS } from './claims/locks';
import { SERVER_CLAIMS } from './claims/the-server';
import { TRANSACTION_CLAIMS } from './claims/transactions';
import { STRUCTURE_CLAIMS } from './claims/under-the-hood';
import { FURTHER_QUESTIONS } from './further-questions';
import { PUZZLE_LESSONS, PUZZLE_NAMES, type PuzzleName } from './puzzle-list';
import { type Bilingual, inlines } from './wording';

export const CLAIMS = [
  ...DATA_TYPE_CLAIMS,
  ...STRUCTURE_CLAIMS,
  ...MEMORY_CLAIMS,
  ...TRANSACTION_CLAIMS,
  ...SERVER_CLAIMS,
  ...PERSISTENCE_CLAIMS,
  ...REPLICATION_CLAIMS,
  ...SENTINEL_CLAIMS,
  ...CLUSTER_CLAIMS,
  ...CACHE_FAILURE_CLAIMS,
  ...CONSISTENCY_CLAIMS,
  ...LOCK_CLAIMS,
];

export interface Spoken {
  question: Inline[];
  /** The question that this one follows up. */
  after?: string;
  answer: Block[];
  versions?: Block[];
}

type Content =
  | { kind: 'puzzle'; name: PuzzleName }
  | { kind: 'claim'; claim: Claim }
  | { kind: 'spoken'; text: Bilingual<Spoken> };

/** Its `id` is `<lesson id>/<kind>/<name>`. */
export type Question = Content & { id: string; lesson: CourseEntry };

function spoken(inLanguage: (language: keyof Bilingual) => Spoken): Content {
  return { kind: 'spoken', text: { en: inLanguage('en'), zh: inLanguage('zh') } };
}

function plainText(content: Inline[]): string {
  return content
    .map((part) => (typeof part === 'string' ? part : 'text' in part ? part.text : plainText(part.content)))
    .join('');
}

function lessonsOwn(prose: Translations): [string, Content][] {
  const opening = spoken((language) => {
    const { question, interview } = prose[language];
    return { question: [question], answer: interview.answer, versions: interview.versions };
  });
  const followUps = prose.en.interview.followUps.map(({ question }, index): [string, Content] => [
    // Named by its words, so that its reviews outlast a change of order.
    plainText(question).toLowerCase().replace(/\W+/g, '-'),
    spoken((language) => ({
      ...prose[language].interview.followUps[index],
      after: prose[language].question,
    })),
  ]);
  return [['opening', opening], ...followUps];
}

export function questionsOf(lesson: CourseEntry, prose: Translations): Question[] {
  const named: [string, Content][] = [
    ...PUZZLE_NAMES.filter((name) => PUZZLE_LESSONS[name] === lesson.id).map((name): [string, Content] => [
      name,
      { kind: 'puzzle', name },
    ]),
    ...CLAIMS.filter((claim) => claim.lesson === lesson.id).map((claim): [string, Content] => [
      claim.id,
      { kind: 'claim', claim },
    ]),
    ...lessonsOwn(prose),
    ...FURTHER_QUESTIONS.filter((further) => further.lesson === lesson.id).map(
      ({ id, question, answer }): [string, Content] => [
        id,
        spoken((language) => ({
          question: inlines(question[language]),
          answer: [{ kind: 'paragraph', content: inlines(answer[language]) }],
        })),
      ],
    ),
  ];
  return named.map(([name, content]) => ({ ...content, id: `${lesson.id}/${content.kind}/${name}`, lesson }));
}
