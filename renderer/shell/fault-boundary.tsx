import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from '../design/controls.tsx';
import { Empty } from '../design/layout.tsx';

/** A page that fails to draw must not take Stop and the consent popup down with it. */
export class FaultBoundary extends Component<{ children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override render() {
    if (!this.state.failed) return this.props.children;
    const retry = <Button onPress={() => this.setState({ failed: false })}>Try again</Button>;
    return (
      <Empty icon={TriangleAlert} title="This page could not be shown" actions={retry}>
        Your phone is still protected, and Stop still works.
      </Empty>
    );
  }
}
