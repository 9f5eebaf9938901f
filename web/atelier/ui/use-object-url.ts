import { useEffect, useState } from 'preact/hooks';

/** Empty while there is no blob. */
export function useObjectUrl(blob: Blob | undefined): string {
  const [url, setUrl] = useState('');
  useEffect(() => {
    const made = blob ? URL.createObjectURL(blob) : '';
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [blob]);
  return url;
}
