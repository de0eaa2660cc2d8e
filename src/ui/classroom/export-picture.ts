import { download } from '../widgets/download';
import { type Picture, toSvg } from './to-svg';

export type Format = 'svg' | 'png';

/** Twice the page's pixels, to stay sharp on a projector. */
const PNG_SCALE = 2;

function svgFile({ svg }: Picture): Blob {
  return new Blob([svg], { type: 'image/svg+xml' });
}

async function pngFile(picture: Picture): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(picture.svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(picture.width * PNG_SCALE, picture.height * PNG_SCALE);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Saves the parts of the panel that are marked `data-exported`, or all of it if none is. */
export async function exportPicture(panel: HTMLElement, name: string, format: Format): Promise<void> {
  const marked = [...panel.querySelectorAll<HTMLElement>('[data-exported]')];
  const background = getComputedStyle(panel.parentElement!).backgroundColor;
  const picture = toSvg(marked.length > 0 ? marked : [panel], background);
  download(`rehash-${name}.${format}`, format === 'svg' ? svgFile(picture) : await pngFile(picture));
}
