import { type FormEvent, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { messageOf } from '../../app/common/errors.ts';
import { Button, useWork, valuesOf } from './controls.tsx';
import { Problem } from './layout.tsx';

interface ModalProps {
  labelledBy: string;
  className?: string;
  role?: 'alertdialog';
  onEscape(): void;
  children: ReactNode;
}

/** Holds the keyboard while it is up, and hands it back to where it was. */
export function Modal({ labelledBy, className = '', role, onEscape, children }: ModalProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} className={`modal ${className}`} role={role} aria-labelledby={labelledBy} onCancel={onEscape}>
      {children}
    </dialog>
  );
}

interface AskProps {
  title: ReactNode;
  /** The label of the button that goes ahead. */
  verb: string;
  destructive?: boolean;
  /** Gets what the named inputs hold. The question closes when this succeeds. */
  onSubmit(values: Record<string, string>): unknown;
  onClose(): void;
  children: ReactNode;
}

/** A small question with Cancel and one way forward. */
export function Ask({ title, verb, destructive, onSubmit, onClose, children }: AskProps) {
  const id = useId();
  const [problem, setProblem] = useState<string>();
  const [busy, run] = useWork((error) => setProblem(messageOf(error)));
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const values = valuesOf(event.currentTarget);
    void run(async () => {
      await onSubmit(values);
      onClose();
    });
  }
  return (
    <Modal labelledBy={id} onEscape={onClose}>
      <form className="stack" onSubmit={submit}>
        <h2 id={id}>{title}</h2>
        {children}
        <Problem>{problem}</Problem>
        <div className="cluster modal-buttons">
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" look={destructive ? 'danger' : 'primary'} disabled={busy}>
            {verb}
          </Button>
        </div>
      </form>
    </Modal>
  );
}
