// Asking the server, and saying so when it cannot be reached.

const LOOK_EVERY_MS = 2000;
const SILENCE_MS = 10000; // after which a server that takes requests and answers none counts as lost

class Refusal extends Error {}
class Stale extends Refusal {}
class Lost extends Refusal {}

async function request(path, { body, signal, read = (response) => response.json() } = {}) {
  const sent = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`api/${path}`, { ...sent, signal });
    answer = await (response.ok ? read(response) : response.json());
  } catch {
    throw new Lost();
  }
  if (!response.ok) throw new (response.status === 409 ? Stale : Refusal)(capitalised(answer.error));
  return answer;
}

// The server's answer, or else a Refusal.
const heartbeat = () => request("tag", { signal: AbortSignal.timeout(SILENCE_MS) }).catch((refusal) => refusal);

// With no `advice` the banner goes. It is a popover, so that it stands above any dialog.
function showLost(advice) {
  const banner = $("lost");
  if (advice === banner.advice) return;
  banner.advice = advice;
  fill(banner, advice && [text("b", "The server does not answer."), " ", advice]);
  banner.togglePopover(!!advice);
  for (const part of document.querySelectorAll("body > header, body > main")) part.inert = !!advice;
}
