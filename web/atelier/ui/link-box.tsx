import { Copy } from 'lucide';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { pageUrl } from '../../common/site.ts';
import { IconButton } from './icon-button.tsx';
import { attempt, toast } from './messages.ts';

/** A link to this server, to send to someone. */
export function LinkBox({ label, path }: { label: string; path: string }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const url = pageUrl(path);
  const copy = async (): Promise<void> => {
    input.current?.select();
    // Plain HTTP has only the old way to the clipboard.
    const writing =
      isSecureContext &&
      navigator.clipboard.writeText(url).then(
        () => true,
        () => false,
      );
    if (!((await writing) || document.execCommand('copy')))
      throw new Error('The link is selected; copy it from there.');
    toast('The link is copied.');
  };
  return (
    <span class="link-box">
      <input
        ref={input}
        readOnly
        aria-label={label}
        title={label}
        value={url}
        onFocus={(event) => event.currentTarget.select()}
      />
      <IconButton icon={Copy} label={`Copy ${label.toLowerCase()}`} onClick={() => attempt(copy)} />
    </span>
  );
}
