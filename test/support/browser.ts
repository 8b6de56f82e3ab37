import { chromium } from 'playwright';
import which from 'which';

/** The system's Chromium, kept off the network. Use it inside `describeWith(['chromium'], …)`. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: which.sync('chromium'),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
