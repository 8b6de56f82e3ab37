import { HarnessError } from '../../common/errors.ts';
import type { Services } from '../../common/services.ts';
import { createTurns } from '../../common/turns.ts';
import { approvedSetting } from '../../consent/services.ts';
import { secrets } from '../../store/secrets.ts';
import { defineSetting, type Setting, settings, variableOf } from '../../store/settings.ts';
import { Api } from './api.ts';
import { secureUrl } from './http.ts';
import { type Client, deviceFlow, refreshed, revoke, type Tokens } from './oauth.ts';
import { SIGN_IN } from './refusals.ts';
import { apiSetting, clientIdSetting, issuerSetting } from './settings.ts';
import type { Account } from './shapes.ts';

const SECRET = 'cloud.account';
const REFRESH_EARLY_MS = 60_000;
// Not registered, so that `config` never lists it. It is the way to the calling command's variable.
const keyVariable = defineSetting({ key: 'api_key', description: '', default: '' });

/** A sign-in belongs to the address that it was made at. */
type Saved = { address: string } & ({ key: string } | { client: Client; tokens: Tokens });

export async function approvedAddress(services: Services, setting: Setting<string>, signal: AbortSignal) {
  secureUrl(services.use(settings).get(setting), setting.key);
  return (await approvedSetting(services, setting, signal)).replace(/\/+$/, '');
}

function checkedKey(pasted: string): string {
  const key = pasted.trim();
  if (/^[!-~]{8,500}$/.test(key)) return key;
  throw new HarnessError('BadArgument', 'That is not an API key. Copy the whole key, which begins with pck_.');
}

class SignIn {
  readonly #services: Services;
  /** A refresh token may work only once. */
  readonly #inTurn = createTurns();

  constructor(services: Services) {
    this.#services = services;
  }

  /** The service as this caller reaches it: with the key in its environment, or else the saved sign-in. */
  async api(signal: AbortSignal): Promise<Api> {
    return this.apiAt(await approvedAddress(this.#services, apiSetting, signal));
  }

  /** For an address that the owner has approved already. */
  apiAt(address: string): Api {
    const key = this.variableKey(address);
    return key ? this.#withToken(address, key) : new Api(this.#services, address, (old) => this.#saved(address, old));
  }

  /** The key in the environment. The host's own goes only to the address that the host itself was given. */
  variableKey(address: string): string | undefined {
    const { env } = this.#services;
    const { value, origin } = this.#services.use(settings).lookUp(keyVariable);
    const hostAddress = (env[variableOf(apiSetting.key)] || apiSetting.default).replace(/\/+$/, '');
    const lent = env[variableOf(keyVariable.key)] && address !== hostAddress;
    return origin.startsWith('env:') && !lent ? checkedKey(value) : undefined;
  }

  /** Whether there is anything to sign in with. It asks nobody. */
  async isSetUp(): Promise<boolean> {
    return this.#services.use(settings).lookUp(keyVariable).origin.startsWith('env:') || Boolean(await this.#read());
  }

  get canUseBrowser(): boolean {
    return this.#services.use(settings).get(clientIdSetting) !== '';
  }

  /** Nothing is saved until the service has accepted it. */
  async withKey(pasted: string, signal: AbortSignal): Promise<Account> {
    const key = checkedKey(pasted);
    const address = await approvedAddress(this.#services, apiSetting, signal);
    const account = await this.#withToken(address, key).me(signal);
    await this.#write({ address, key });
    return account;
  }

  async withBrowser(show: Parameters<typeof deviceFlow>[1], signal: AbortSignal): Promise<Account> {
    const address = await approvedAddress(this.#services, apiSetting, signal);
    const issuer = await approvedAddress(this.#services, issuerSetting, signal);
    const client = { issuer, clientId: await approvedSetting(this.#services, clientIdSetting, signal) };
    const tokens = await deviceFlow(client, show, signal);
    const account = await this.#withToken(address, tokens.access).me(signal);
    await this.#write({ address, client, tokens });
    return account;
  }

  /** False if nothing was saved. */
  signOut(signal: AbortSignal): Promise<boolean> {
    return this.#inTurn(async () => {
      const saved = await this.#read();
      if (!saved) return false;
      this.#services.use(secrets).delete(SECRET);
      if ('tokens' in saved) await revoke(saved.client, saved.tokens, signal);
      return true;
    });
  }

  #withToken(address: string, token: string): Api {
    return new Api(this.#services, address, async (refused) => (refused ? undefined : token));
  }

  #saved(address: string, refused: string | undefined): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const saved = await this.#read();
      const signedOut = (why = '') =>
        new HarnessError('CloudError', `Not signed in${why}. ${SIGN_IN}`, { status: 401 });
      if (!saved) throw signedOut();
      if (saved.address !== address)
        throw signedOut(` at ${new URL(address).host}; the saved sign-in is not sent there`);
      if ('key' in saved) return refused ? undefined : saved.key;
      const { access, expiresAt } = saved.tokens;
      if (access !== refused && Date.now() < expiresAt - REFRESH_EARLY_MS) return access;
      const tokens = await refreshed(saved.client, saved.tokens, this.#services.closing);
      if (!tokens) throw signedOut(' any more');
      await this.#write({ ...saved, tokens });
      return tokens.access;
    });
  }

  async #read(): Promise<Saved | undefined> {
    const text = await this.#services.use(secrets).get(SECRET);
    return text ? JSON.parse(text) : undefined;
  }

  #write(saved: Saved): Promise<void> {
    return this.#services.use(secrets).set(SECRET, JSON.stringify(saved));
  }
}

export const signIn = (services: Services) => new SignIn(services);
