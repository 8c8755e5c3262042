// Talking to the server.

/** What the server refused, with its status; or, without one, that it did not answer. */
export class Failure extends Error {}

async function request(path, options) {
  let response;
  try {
    response = await fetch(`/api/${path}`, options);
  } catch {
    throw new Failure("tmplx does not answer. Start “tmplx review” again; all that was shown as done is saved.");
  }
  if (response.ok) return response;
  const { error = response.statusText } = await response.json().catch(() => ({}));
  throw Object.assign(new Failure(error), { status: response.status });
}

const withQuery = (path, query = {}) => `${path}?${new URLSearchParams(query)}`;

export const get = async (path, query) => (await request(withQuery(path, query))).json();
export const getFile = async (path, query) => (await request(withQuery(path, query))).blob();

export async function post(path, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await request(path, options)).json();
}

/** A template with its evidence, or null if the project no longer has it. */
export const getDetail = (id) =>
  get(`templates/${encodeURIComponent(id)}`).catch((error) => (error.status === 404 ? null : Promise.reject(error)));

/** Shows the answer to the newest question only, and asks one at a time, however fast the user is. */
export function newest(ask, show) {
  let running = null;
  let stale = false;
  async function run() {
    let outcome;
    do {
      stale = false;
      [outcome] = await Promise.allSettled([ask()]);
    } while (stale);
    running = null;
    if (outcome.status === "rejected") throw outcome.reason;
    show(outcome.value);
  }
  return () => {
    stale = true;
    running ??= run();
    return running;
  };
}
