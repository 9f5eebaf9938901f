/** The page is inside another site's. */
export const IS_FRAMED = window.top !== window.self;

/** For a link to a page that may not be framed, or that the framing site has no room for. */
export const OUTSIDE_FRAME = IS_FRAMED ? { target: '_blank', rel: 'noopener' } : {};

/** The visitor is busy with the page around this one, whose focus and scrolling are not ours to take. */
export function isOverlooked(): boolean {
  return IS_FRAMED && !document.hasFocus();
}
