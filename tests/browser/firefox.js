/** Steps and edits in Firefox, which Playwright cannot drive: node firefox.js FIREFOX SERVER */

import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";

const [executablePath, server] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120000 });
try {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.setDefaultTimeout(90000);
  await page.setViewport({ width: 1366, height: 768 });
  await page.goto(`${server}/playground?sample=lecture`);
  const root = await page.waitForFunction(() =>
    [...document.querySelectorAll("*")]
      .map((element) => element.shadowRoot?.querySelector('.player[aria-busy="false"]'))
      .find(Boolean),
  );
  const answer = (text) =>
    page.waitForFunction((root, text) => root.querySelector(".answer")?.textContent === text, {}, root, text);

  // Node 3 averages nodes 1 and 2, which are red, and node 4, which starts at a half.
  await page.keyboard.press("ArrowRight");
  await answer("0.17");
  const place = await root.evaluate(({ player: { stage, recording } }) => {
    const [x, y] = stage.camera.place(recording.graph, recording.graph.ids.indexOf("1"));
    const box = stage.panes[0].surface.getBoundingClientRect();
    return [box.x + x, box.y + y];
  });
  await page.mouse.click(...place.map(Math.round));
  await (await root.waitForSelector('.editor button[data-key="0"]')).click();
  await page.keyboard.press("Escape");
  await answer("0.50");
  await (await root.$('[aria-label="Undo"]')).click();
  await answer("0.17");
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
