import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useSession } from "../workspace/context";

/** Mounts `children` once the code is first shown, so that a play link downloads no editor. */
export function DeferredInPlayView({ children }: { children: ComponentChildren }) {
  const hasBeenShown = useRef(false);
  const { navigation } = useSession();
  hasBeenShown.current ||= !navigation.isPlayView.value;
  return hasBeenShown.current ? children : null;
}
