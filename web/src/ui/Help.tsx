import { useEffect, useRef } from "preact/hooks";
import { helpOpen, shortcuts } from "../keys";
import { IconButton } from "./Icon";

export function Help() {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = helpOpen.value;
  const close = () => {
    helpOpen.value = false;
  };
  useEffect(() => (open ? dialog.current?.showModal() : dialog.current?.close()), [open]);
  return (
    <dialog class="card help" ref={dialog} onClose={close} aria-label="Keyboard shortcuts">
      <header>
        <h2>Keyboard shortcuts</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </header>
      <dl>
        {shortcuts.map(({ keys, shown, does }) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              <kbd>{shown ?? keys[0]?.toUpperCase()}</kbd>
            </dd>
          </div>
        ))}
      </dl>
      <p>
        Drag to pan, and drag with the right button to turn and tilt. <a href="licences.txt">Licences</a>
      </p>
    </dialog>
  );
}
