// The app in WebKit, the engine of Safari. Playwright cannot drive WebKitGTK, so this speaks WebDriver itself.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { APP } from "../app/steps.js";
import { LONG } from "../steps.js";

/** Tries until the step succeeds, and gives its last error once the time is up. */
async function eventually(step) {
  for (const deadline = Date.now() + LONG.timeout; ; await sleep(100)) {
    try {
      return await step();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

const port = await freePort();
const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });

async function send(path, body = {}, method = "POST") {
  const answer = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
  const { value } = await answer.json();
  assert(answer.ok, value?.message);
  return value;
}

const session = `session/${(await eventually(() => send("session", { capabilities: {} }))).sessionId}`;
after(() => send(session, {}, "DELETE").finally(() => driver.kill()));

const evaluate = (work, ...args) => send(`${session}/execute/sync`, { script: `return (${work})(...arguments)`, args });
const says = (selector, pattern) =>
  eventually(async () => assert.match(await evaluate((it) => document.querySelector(it).textContent, selector), pattern));

async function visit(address) {
  for (const url of ["about:blank", APP + address]) await send(`${session}/url`, { url });
}

async function click(selector) {
  const [element] = Object.values(await send(`${session}/element`, { using: "css selector", value: selector }));
  await evaluate((it) => document.querySelector(it).scrollIntoView({ block: "center" }), selector);
  await send(`${session}/element/${element}/click`);
}

test("WebKit counts and plays", async () => {
  await visit("#board=square5&start=8");
  await says(".eyebrow", /square5/);
  const wins = await evaluate(() => document.querySelectorAll(".start dd")[1].textContent);
  await click("#to-play");
  await says("#choices button", /\d wins?$/);
  await says("#status", new RegExp(`^${wins} wins from here`));

  await visit("#show=1");
  for (const hole of [4, 1]) await click(`#board [aria-label^="Hole ${hole},"]`);
  await says("#status", /^14,880 wins from here/);
  await click('nav a[href$="show=5"]');
  await send(`${session}/back`);
  await says(".start.shown #line", /^4>1$/);
});

test("after more changes than WebKit lets the address follow, the question that shows is the one that runs", async () => {
  await visit("");
  const isRefused = await evaluate(() => {
    const list = document.querySelector("#board-name");
    const follows = (board) => {
      list.value = board;
      list.dispatchEvent(new Event("change"));
      return location.hash === `#board=${board}`;
    };
    for (let changes = 0; changes < 1000; changes++) if (!follows(changes % 2 ? "english" : "square4")) break;
    return !follows("triangle4");
  });
  assert(isRefused);
  await click("#go");
  await says(".eyebrow", /triangle4/);
  await eventually(async () => assert.equal(await evaluate(() => location.hash), "#board=triangle4"));
});
