import type { DemoApp, Page, Ui } from '../app.ts';
import { type Child, column, label, row } from '../view.ts';
import { button, input, list, notice, quietButton, tile } from '../widgets.ts';

const TINT = ['#2dd4bf', '#0e7490'];

function form(title: string, body: string, problem: string, ...fields: Child[]) {
  return column(
    {},
    list(
      'form',
      { pad: [24, 24], gap: 14 },
      row({}, tile('KeyRound', TINT, 56)),
      label(title, { id: 'title', size: 28, weight: 700 }),
      label(problem || body, { id: 'body', colour: problem ? 'danger' : 'muted', lines: 2 }),
      ...fields,
    ),
  );
}

const welcome: Page = {
  name: 'account',
  build(ui) {
    const signOut = () => {
      ui.state.signedInAs = null;
      ui.restart(signIn());
    };
    return notice('Check', TINT, 'You are in', ui.state.signedInAs ?? '', quietButton('Sign out', 'sign_out', signOut));
  },
};

function codePage(email: string): Page {
  let problem = '';
  const verify = (ui: Ui) => {
    problem = /^\d{6}$/.test(ui.value('otp')) ? '' : 'That needs six digits.';
    if (problem) return;
    ui.state.signedInAs = email;
    ui.restart(welcome);
  };
  return {
    name: 'code',
    build: (ui) =>
      form(
        'One more step',
        'We texted you six digits.',
        problem,
        input('otp', { hint: 'Verification code', onEnter: () => verify(ui) }),
        button('Verify', 'verify', () => verify(ui)),
      ),
  };
}

function signIn(): Page {
  let problem = '';
  const submit = (ui: Ui) => {
    problem = ui.value('email') && ui.value('password') ? '' : 'Fill in both fields.';
    if (!problem) ui.push(codePage(ui.value('email')));
  };
  return {
    name: 'sign-in',
    build: (ui) =>
      form(
        'Welcome back',
        'Any details will do on this phone.',
        problem,
        input('email', { hint: 'Email', onEnter() {} }),
        input('password', { hint: 'Password', password: true, onEnter: () => submit(ui) }),
        button('Sign in', 'sign_in', () => submit(ui)),
      ),
  };
}

export const account: DemoApp = {
  id: 'com.example.account',
  label: 'Account',
  system: false,
  icon: 'KeyRound',
  tint: TINT,
  open: signIn,
};
