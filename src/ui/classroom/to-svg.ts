/**
 * Redraws part of the page as plain SVG shapes and text. The usual libraries wrap the HTML in a `foreignObject`
 * instead, which only browsers can show, and a picture for a class ends up in slide programs.
 */

const SVG = 'http://www.w3.org/2000/svg';
const MARGIN = 12;
/** They would do nothing in a picture. */
const CONTROLS = 'input, select, button[data-variant], [role=tooltip]';

const FONT_STYLES = ['font-family', 'font-size', 'font-weight', 'font-style', 'letter-spacing'];
/** A child that agrees with its parent on these need not repeat them. */
const INHERITED_STYLES = [
  ...FONT_STYLES,
  ...`fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset
    stroke-linecap stroke-linejoin paint-order text-anchor dominant-baseline visibility marker-start marker-end
    white-space`.split(/\s+/),
];
const OWN_STYLES = { opacity: '1', 'text-decoration-line': 'none', 'stop-color': 'rgb(0, 0, 0)', rx: 'auto' };

type Attributes = Record<string, string | number>;
type Box = { x: number; y: number; width: number; height: number };

function add(parent: Element, name: string, attributes: Attributes = {}): Element {
  const element = parent.appendChild(document.createElementNS(SVG, name));
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  return element;
}

/** A mixed colour computes to `color(srgb …)` or `oklab(…)`, which slide programs do not read. */
function portable(value: string): string {
  if (!/^(color|oklab|oklch)\(/.test(value)) return value;
  const context = new OffscreenCanvas(1, 1).getContext('2d')!;
  context.fillStyle = value;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return `rgba(${red}, ${green}, ${blue}, ${(alpha / 255).toFixed(2)})`;
}

class Tracer {
  private clipCount = 0;

  /** `origin` is the point of the window that becomes (0, 0). */
  constructor(
    private readonly origin: { x: number; y: number },
    private readonly zoom: number,
    private readonly name: string,
  ) {}

  children(element: Element, target: Element): void {
    for (const node of element.childNodes) {
      if (node instanceof Text) this.text(node, target);
      else if (node instanceof Element) this.element(node, target);
    }
  }

  private boxOf({ x, y, width, height }: DOMRect): Box {
    const scaled = (length: number): number => Math.round((length / this.zoom) * 10) / 10;
    return {
      x: scaled(x - this.origin.x),
      y: scaled(y - this.origin.y),
      width: scaled(width),
      height: scaled(height),
    };
  }

  private element(element: Element, parent: Element): void {
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.visibility === 'hidden' || element.matches(CONTROLS)) return;
    const box = this.boxOf(element.getBoundingClientRect());
    if (element instanceof SVGSVGElement) {
      const copy = copyDrawing(element, parent, null)!;
      for (const [name, value] of Object.entries({ ...box, overflow: style.overflow }))
        copy.setAttribute(name, String(value));
      return;
    }
    let target = style.opacity === '1' ? parent : add(parent, 'g', { opacity: style.opacity });
    for (const rect of element.getClientRects()) this.decoration(this.boxOf(rect), style, target);
    if (style.overflow !== 'visible') {
      const id = `${this.name}-clip-${++this.clipCount}`;
      add(add(target, 'clipPath', { id }), 'rect', box);
      target = add(target, 'g', { 'clip-path': `url(#${id})` });
    }
    this.children(element, target);
  }

  private decoration(box: Box, style: CSSStyleDeclaration, target: Element): void {
    const { x, y, width, height } = box;
    const rx = Math.min(parseFloat(style.borderTopLeftRadius), height / 2);
    const fill = portable(style.backgroundColor);
    if (!fill.endsWith(', 0)')) add(target, 'rect', { ...box, rx, fill });

    const sides = {
      top: `M${x} ${y}h${width}`,
      right: `M${x + width} ${y}v${height}`,
      bottom: `M${x} ${y + height}h${width}`,
      left: `M${x} ${y}v${height}`,
    };
    const borders = Object.entries(sides)
      .map(([side, d]) => ({
        d,
        line: {
          fill: 'none',
          stroke: portable(style.getPropertyValue(`border-${side}-color`)),
          'stroke-width': parseFloat(style.getPropertyValue(`border-${side}-width`)),
          'stroke-dasharray': style.getPropertyValue(`border-${side}-style`) === 'solid' ? 'none' : '3 3',
        },
      }))
      .filter(({ line }) => line['stroke-width'] > 0);
    if (borders.length === 4) add(target, 'rect', { ...box, rx, ...borders[0].line });
    else for (const { d, line } of borders) add(target, 'path', { d, ...line });
  }

  private text(node: Text, target: Element): void {
    const style = getComputedStyle(node.parentElement!);
    const font = Object.fromEntries(FONT_STYLES.map((name) => [name, style.getPropertyValue(name)]));
    for (const { text, rect } of linesOf(node)) {
      const { x, y, width, height } = this.boxOf(rect);
      // The length is fixed so that a reader's other fonts cannot make neighbouring pieces overlap.
      const place = {
        x,
        y: Math.round(y + height * 0.8),
        textLength: width,
        lengthAdjust: 'spacingAndGlyphs',
      };
      add(target, 'text', { ...place, ...font, fill: portable(style.color) }).textContent = text;
    }
  }
}

/** A text as the browser has broken it into lines, without the spaces at their ends. */
function linesOf(node: Text): { text: string; rect: DOMRect }[] {
  const range = document.createRange();
  const rectOf = (start: number, end: number): DOMRect => {
    range.setStart(node, start);
    range.setEnd(node, end);
    return range.getBoundingClientRect();
  };
  const lines: { start: number; end: number; top: number }[] = [];
  for (const { 0: character, index } of node.data.matchAll(/\S/gu)) {
    const end = index + character.length;
    const { top, height } = rectOf(index, end);
    const line = lines.at(-1);
    if (line && top < line.top + height / 2) line.end = end;
    else lines.push({ start: index, end, top });
  }
  return lines.map(({ start, end }) => ({ text: node.data.slice(start, end), rect: rectOf(start, end) }));
}

/** Copies an SVG element, with what the style sheets say of it written out. */
function copyDrawing(
  source: Element,
  parent: Element,
  inherited: CSSStyleDeclaration | null,
): Element | null {
  const style = getComputedStyle(source);
  if (style.display === 'none' && !source.closest('defs, marker, pattern')) return null;
  const kept = [...source.attributes].filter(
    ({ name }) => !/^(class|style|tabindex|role|data-.*|aria-.*)$/.test(name),
  );
  const copy = add(
    parent,
    source.localName,
    Object.fromEntries(kept.map(({ name, value }) => [name, value])),
  );
  for (const name of INHERITED_STYLES) {
    const value = style.getPropertyValue(name);
    if (value !== inherited?.getPropertyValue(name) || source.hasAttribute(name))
      copy.setAttribute(name, portable(value));
  }
  for (const [name, usual] of Object.entries(OWN_STYLES)) {
    const value = style.getPropertyValue(name);
    if (value !== usual) copy.setAttribute(name.replace('-line', ''), portable(value));
  }
  if (style.transform !== 'none' && !source.hasAttribute('transform'))
    copy.setAttribute('transform', style.transform);
  for (const node of source.childNodes) {
    if (node instanceof Element) copyDrawing(node, copy, style);
    else copy.append(node.cloneNode());
  }
  return copy;
}

export interface Picture {
  svg: string;
  width: number;
  height: number;
}

/** The blocks one under another, each whole even if it is scrolled. */
export function toSvg(blocks: readonly HTMLElement[], background: string): Picture {
  const root = document.createElementNS(SVG, 'svg');
  add(root, 'rect', { width: '100%', height: '100%', fill: portable(background) });
  let height = 0;
  for (const [index, block] of blocks.entries()) {
    const { x, y, width: shownWidth } = block.getBoundingClientRect();
    const zoom = shownWidth / block.offsetWidth;
    const origin = { x: x - block.scrollLeft * zoom, y: y - block.scrollTop * zoom };
    new Tracer(origin, zoom, `block-${index}`).children(
      block,
      add(root, 'g', { transform: `translate(0 ${height})` }),
    );
    height += block.scrollHeight;
  }
  const size = {
    width: Math.max(...blocks.map(({ scrollWidth }) => scrollWidth)) + MARGIN,
    height: height + MARGIN,
  };
  root.setAttribute('viewBox', `0 0 ${size.width} ${size.height}`);
  for (const [name, length] of Object.entries(size)) root.setAttribute(name, String(length));
  return { svg: new XMLSerializer().serializeToString(root), ...size };
}
