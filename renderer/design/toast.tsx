import { X } from 'lucide-react';
import { useEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../app/common/errors.ts';
import { Notice } from './layout.tsx';
import { Prose } from './text.tsx';

const GOOD_NEWS_MS = 4000;

const useToast = create<{ toast?: { tone: 'good' | 'bad'; text: string } }>(() => ({}));
const dismiss = () => useToast.setState({ toast: undefined });

export function announce(text: string): void {
  useToast.setState({ toast: { tone: 'good', text } });
}

export function complain(error: unknown): void {
  useToast.setState({ toast: { tone: 'bad', text: messageOf(error) } });
}

/** Good news fades by itself. A failure stays until it is dismissed or replaced. */
export function Toast() {
  const { toast } = useToast();
  useEffect(() => {
    if (toast?.tone !== 'good') return;
    const timer = setTimeout(dismiss, GOOD_NEWS_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  const close = (
    <button type="button" className="button quiet icon-only" aria-label="Dismiss" onClick={dismiss}>
      <X size={15} />
    </button>
  );
  return (
    <div className="toast" role="status">
      {toast && (
        <Notice tone={toast.tone} action={toast.tone === 'bad' && close}>
          <Prose>{toast.text}</Prose>
        </Notice>
      )}
    </div>
  );
}
