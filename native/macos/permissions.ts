import { createRequire } from 'node:module';
import type { Permission } from '../desktop/desktop.ts';
import type { Bindings } from './bindings.ts';

export interface Permissions {
  getAuthStatus(permission: Permission): string;
  askForAccessibilityAccess(): void;
  askForScreenCaptureAccess(): void;
}

/** node-mac-permissions is compiled when it is installed, so npm leaves it out on a Mac without Xcode's tools. */
export function loadPermissions(c: Bindings): Permissions {
  try {
    return createRequire(import.meta.url)('node-mac-permissions');
  } catch {
    const granted = { accessibility: c.AXIsProcessTrusted, screen: c.CGPreflightScreenCaptureAccess };
    return {
      getAuthStatus: (permission) => (granted[permission]() ? 'authorized' : 'denied'),
      askForAccessibilityAccess: c.AXIsProcessTrusted,
      askForScreenCaptureAccess: c.CGRequestScreenCaptureAccess,
    };
  }
}
