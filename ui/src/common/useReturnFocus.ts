import { useState } from "react";

/** Radix gives the focus back only to a trigger of its own, and these dialogs are opened from many places. */
export function useReturnFocus(): () => void {
  const [opener] = useState(document.activeElement);
  return () => {
    if (opener instanceof HTMLElement) opener.focus();
  };
}
