/** Asks the browser not to clear this site's storage when it is short of space, or after a week away. */
export function askToPersist(): void {
  // Absent on an origin that is not secure. The answer changes nothing here.
  void navigator.storage?.persist?.().catch(() => {});
}
