/** Copies a field's text. If the browser will not, that is left selected, for the user to copy. */
export async function copyField(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  field.focus();
  field.select();
  // The old way also works over plain HTTP, and in a frame that has not been allowed the clipboard.
  if (document.execCommand('copy')) return true;
  return (
    isSecureContext &&
    navigator.clipboard.writeText(field.value).then(
      () => true,
      () => false,
    )
  );
}
