/** A browser makes no click of a tap while another finger is down, as one is whenever the traveler walks. */
export function listenToSecondFingers(): void {
  let isCrowded = false;
  const onStart = ({ touches }: TouchEvent): void => {
    isCrowded = touches.length > 1;
  };
  const onEnd = (event: TouchEvent): void => {
    if (!isCrowded) return;
    for (const { target, clientX, clientY } of event.changedTouches) {
      const control = target instanceof Element ? target.closest<HTMLElement>('button, a') : null;
      if (!control?.contains(document.elementFromPoint(clientX, clientY))) continue;
      if (event.cancelable) event.preventDefault();
      control.click();
    }
  };
  addEventListener('touchstart', onStart, true);
  addEventListener('touchend', onEnd, { capture: true, passive: false });
}
