// Starts the browsers that the machine has. Playwright's own are never downloaded.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium, firefox } from "playwright-core";

function find(variable, ...names) {
  const places = process.env.PATH.split(delimiter).flatMap((place) => names.map((name) => join(place, name)));
  const path = process.env[variable] ?? places.find(existsSync);
  assert(path, `${names[0]} is not on the PATH; install it, or set ${variable} to its path`);
  return path;
}

export function launchChromium() {
  return chromium.launch({ executablePath: find("CHROMIUM", "chromium") });
}

/**
 * This channel drives an ordinary Firefox, through WebDriver BiDi. Playwright stays at 1.64, since later versions send
 * a command that Firefox ESR 153 lacks.
 */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", "firefox-esr", "firefox") });
}
