import type { Heading, RootContent } from 'mdast';
import remarkCjkFriendly from 'remark-cjk-friendly';
import remarkDirective from 'remark-directive';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import type { Interview, Prose } from '../../src/lessons/prose.ts';
import { BlockReader, mistake } from './blocks.ts';

const parser = unified().use(remarkParse).use(remarkGfm).use(remarkDirective).use(remarkCjkFriendly);

interface Section {
  heading: Heading;
  body: RootContent[];
}

function splitAt(depth: number, nodes: RootContent[]): { lead: RootContent[]; sections: Section[] } {
  const lead: RootContent[] = [];
  const sections: Section[] = [];
  for (const node of nodes) {
    if (node.type === 'heading' && node.depth === depth) sections.push({ heading: node, body: [] });
    else (sections.at(-1)?.body ?? lead).push(node);
  }
  return { lead, sections };
}

function readInterview(reader: BlockReader, { heading, body }: Section): Interview {
  const { lead, sections } = splitAt(3, body);
  const versions = lead.pop();
  if (lead.length === 0 || versions?.type !== 'containerDirective' || versions.name !== 'versions') {
    throw mistake(heading, 'The interview has an answer, then :::versions, then follow-ups under ###.');
  }
  return {
    answer: reader.blocks(lead),
    versions: reader.blocks(versions.children),
    followUps: sections.map((section) => ({
      question: reader.inlines(section.heading.children),
      answer: reader.blocks(section.body),
    })),
  };
}

/** Reads one language of a lesson. See docs/writing-a-lesson.md for the layout. */
export function readProse(source: string): Prose {
  const reader = new BlockReader(source);
  const { lead, sections } = splitAt(2, parser.parse(source).children);
  const [title, question] = lead;
  if (lead.length !== 2 || title.type !== 'heading' || question.type !== 'paragraph') {
    throw new Error('A lesson begins with # its title and one paragraph, its question.');
  }
  const named = sections.map((section) => {
    const match = /^(.+) \{#([\w-]+)\}$/.exec(reader.plainText(section.heading.children));
    if (!match) throw mistake(section.heading, 'End the heading with its {#id}.');
    return { ...section, title: match[1], id: match[2] };
  });
  const interview = named.pop();
  if (interview?.id !== 'interview') throw new Error('A lesson ends with the section {#interview}.');
  return {
    title: reader.plainText(title.children),
    question: reader.plainText(question.children),
    steps: named.map((step) => ({ id: step.id, title: step.title, blocks: reader.blocks(step.body) })),
    interview: readInterview(reader, interview),
  };
}
