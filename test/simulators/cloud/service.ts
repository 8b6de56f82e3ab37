import { randomBytes } from 'node:crypto';
import { GatedAndroid } from './android.ts';
import { Answer, ControlledIphone } from './iphone.ts';
import { FaultyServer, type Received } from './server.ts';

const now = () => Math.floor(Date.now() / 1000);

/** A stand-in for the cloud service, its sign-in host, its phones' gateways and its file storage. */
export class CloudService {
  readonly server = new FaultyServer((request) => this.#serve(request));
  /** Every credential that it has issued. */
  readonly secrets: string[] = [];
  readonly key = this.#secret('pck_');
  readonly tokens = new Set([this.key]);
  /** All that were ever made, the ended ones included. */
  readonly sessions = [];
  readonly uploads = new Map<string, Received>();
  readonly profile = { id: 'profile-1', state: 'stored', session: null, saved_at: now() - 7200 };
  keys = [{ key_hash: 'abcdef0123456789', hint: 'pck_…6789', created: now() - 86_400, label: 'CI' }];
  history = [];
  /** Replaces fields of the account. */
  account = {};
  /** How many looks at a new session find it still provisioning. */
  provisioningPolls = 0;
  /** What the sign-in host answers to each poll before it gives tokens. */
  approvals = ['authorization_pending'];
  tokenLifeS = 3600;
  /** The next Android's gateway port; 0 is a free one. */
  nextPort = 0;
  /** Runs on each new phone. */
  onPhone = (_phone: GatedAndroid | ControlledIphone) => {};
  #refresh = '';

  get url(): string {
    return this.server.url;
  }

  /** Points a client at this stand-in, and at nothing else. */
  get env() {
    const { url } = this;
    return {
      PHONE_HARNESS_CLOUD_API: url,
      PHONE_HARNESS_CLOUD_OAUTH_ISSUER: url,
      PHONE_HARNESS_CLOUD_DASHBOARD: `${url}/dashboard`,
    };
  }

  get running() {
    return this.sessions.filter(({ gone }) => !gone);
  }

  seen(pattern: RegExp): Received[] {
    return this.server.requests.filter(({ line }) => pattern.test(line));
  }

  /** Ends a session as its expiry or a failure does. */
  end(session): void {
    session.gone = true;
    session.phone.close?.();
    if (session.profile === this.profile.id) Object.assign(this.profile, { state: 'saving', session: null });
  }

  close(): void {
    for (const session of this.running) this.end(session);
    this.server.close();
  }

  #secret(prefix: string): string {
    const secret = prefix + randomBytes(12).toString('hex');
    this.secrets.push(secret);
    return secret;
  }

  async #serve(request: Received): Promise<unknown> {
    const { line, headers, body } = request;
    const bearer = headers.authorization?.replace('Bearer ', '');
    if (line.startsWith('POST /oauth/')) return this.#oauth(line.slice(12), body);
    if (line.startsWith('PUT /storage/')) return void this.uploads.set(line.slice(4), request);
    const [, path, op] = /^\w+ \/c\/(\w+)\/(?:ops|op (.*))$/.exec(line) ?? [];
    if (path) {
      const { phone } = this.running.find((one) => one.path === path && one.token === bearer) ?? {};
      if (!phone) throw new Answer(404, { error: 'not found' });
      return op ? { result: await phone.run(op, body.kw) } : { ops: phone.ops };
    }
    if (!this.tokens.has(bearer)) throw new Answer(401, { error: `${bearer} is not signed in` });
    return this.#api(request);
  }

  #oauth(path: string, form): unknown {
    if (path === 'device_authorization') {
      const verification_uri = `${this.url}/device`;
      return {
        device_code: 'device-1',
        user_code: 'WXYZ-1234',
        verification_uri,
        verification_uri_complete: `${verification_uri}?code=WXYZ-1234`,
        interval: 0,
      };
    }
    if (path === 'token/revoke') return void this.tokens.delete(form.token);
    const error = form.refresh_token ? form.refresh_token !== this.#refresh && 'invalid_grant' : this.approvals.shift();
    if (error) throw new Answer(400, { error });
    const access_token = this.#secret('access_');
    this.tokens.add(access_token);
    this.#refresh = this.#secret('refresh_');
    return { access_token, refresh_token: this.#refresh, expires_in: this.tokenLifeS };
  }

  async #api({ line, headers, body }: Received): Promise<unknown> {
    if (line === 'GET /me') return this.#me();
    if (line === 'GET /sessions') return this.running.map((session) => this.#view(session));
    if (line === 'POST /sessions') return this.#view(await this.#create(body, headers['idempotency-key']));
    if (line === 'POST /me/profile/reset') return void Object.assign(this.profile, { state: 'empty', saved_at: null });
    if (line === 'GET /me/keys') return this.keys;
    if (line === 'POST /me/keys') return { key: this.#secret('pck_') };
    if (line === 'POST /me/keys/revoke') {
      this.keys = this.keys.filter(({ key_hash }) => key_hash !== body.key_hash);
      return {};
    }
    if (line.startsWith('GET /history/page?')) {
      const query = new URLSearchParams(line.split('?')[1]);
      const start = Number(query.get('cursor'));
      const end = start + Number(query.get('limit'));
      return { items: this.history.slice(start, end), next_cursor: end < this.history.length ? String(end) : null };
    }
    const [, method, id, rest] = /^(\w+) \/sessions\/(?:requests\/)?([\w-]+)(.*)$/.exec(line) ?? [];
    const session = this.running.find((one) => (line.includes('/requests/') ? one.requestKey : one.id) === id);
    if (!session) throw new Answer(404, { error: 'no such session' });
    if (method === 'DELETE') {
      this.end(session);
      return { released: true };
    }
    if (rest === '/adb') return this.#view({ ...session, adbOff: false }).adb;
    if (rest === '/files') {
      const link = `${this.url}/storage/${this.#secret('signed')}`;
      const upload_headers = { 'Content-Type': body.content_type, 'x-checked': 'yes' };
      return {
        upload_url: link,
        upload_headers,
        download_url: `https://files.example/${this.#secret('signed')}`,
        expires_at: 1234,
      };
    }
    if (session.state === 'provisioning' && session.polls-- <= 0) session.state = 'ready';
    return this.#view(session);
  }

  #me() {
    const profile = { ...this.profile };
    if (profile.state === 'saving') this.profile.state = 'stored';
    const iphone = this.running.some(({ platform }) => platform === 'ios') ? 'running' : 'available';
    return {
      uid: 'user-1',
      email: 'owner@example.com',
      balance_cents: 1000,
      price_cents_per_minute: 5,
      billing_mode: 'metered',
      can_rent: true,
      rent_blocked_reason: null,
      active_session_count: this.running.length,
      session_limit: 3,
      profile,
      unnamed: { platform: 'android', kind: 'emulator', temporary: true },
      available: [
        {
          platform: 'android',
          kind: 'emulator',
          label: 'Saved Android',
          id: profile.id,
          state: profile.state,
          temporary: false,
        },
        {
          platform: 'android',
          kind: 'emulator',
          label: 'Temporary phone',
          id: null,
          state: 'available',
          temporary: true,
        },
        { platform: 'ios', kind: 'device', label: 'iPhone', id: 'device-1', state: iphone, temporary: false },
      ],
      ...this.account,
    };
  }

  async #create({ timeout_seconds, platform, kind, profile_id, device_id, ...unknown }, requestKey) {
    const earlier = this.sessions.find((session) => session.requestKey === requestKey);
    if (earlier) return earlier;
    const ios = platform === 'ios';
    const named = ios ? device_id === 'device-1' : [undefined, this.profile.id].includes(profile_id);
    if (Object.keys(unknown).length > 0 || !platform !== !kind || !named || !Number.isInteger(timeout_seconds)) {
      throw new Answer(400, { error: 'no such phone' });
    }
    const holder = this.running.find(({ profile }) => profile && profile === (ios ? 'iphone-7' : profile_id));
    if (holder) throw new Answer(409, { error: 'running', code: 'profile_running', session: holder.id });
    const phone = ios ? new ControlledIphone() : new GatedAndroid();
    if (phone instanceof GatedAndroid) await phone.open(this.#secret('code'), this.nextPort);
    this.onPhone(phone);
    const session = {
      id: `s${this.sessions.length + 1}-cafe`,
      state: 'provisioning',
      polls: this.provisioningPolls,
      platform: platform ?? 'android',
      kind: kind ?? 'emulator',
      profile: ios ? 'iphone-7' : (profile_id ?? null),
      expires_at: now() + timeout_seconds,
      watch_url: `${this.url}/watch/${this.#secret('watch')}`,
      path: this.#secret('path'),
      token: this.#secret('grant'),
      requestKey,
      phone,
    };
    if (profile_id) Object.assign(this.profile, { state: 'running', session: session.id });
    this.sessions.push(session);
    return session;
  }

  #view({ id, state, error, platform, kind, profile, expires_at, watch_url, phone, path, token, adbOff }) {
    const ios = platform === 'ios';
    const link = ios
      ? { control: { url: `${this.url}/c/${path}`, token, expires_at } }
      : { adb: adbOff ? null : { host: '127.0.0.1', port: phone.gatewayPort, code: phone.code } };
    return {
      ...{ id, state, error, platform, kind, profile, expires_at, watch_url },
      device: ios ? 'iPhone' : 'Android emulator',
      billing_mode: ios ? 'disabled' : 'metered',
      ...(state === 'ready' ? link : { progress: { phase: 'booting', queue_position: 2 } }),
    };
  }
}

export async function startCloudService(): Promise<CloudService> {
  const service = new CloudService();
  await service.server.listen();
  return service;
}
