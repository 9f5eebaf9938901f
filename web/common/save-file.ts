/** Long enough for any browser to have begun the download. */
const LINK_LIFETIME_MS = 60_000;

export function saveFile(name: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), LINK_LIFETIME_MS);
}
