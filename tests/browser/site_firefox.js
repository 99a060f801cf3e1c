/** An edit and a student's rule on a site, in Firefox: node site_firefox.js FIREFOX SITE */

import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";

const [executablePath, site] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120000 });
try {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.setDefaultTimeout(90000);
  await page.setViewport({ width: 1366, height: 768 });
  const shows = (selector, text) =>
    page.waitForFunction((selector, text) => document.querySelector(selector)?.textContent === text, {}, selector, text);

  // Node 3 averages nodes 1 and 2, which are red, and node 4, which starts at a half.
  await page.goto(`${site}/playground.html?sample=lecture&step=1`);
  await shows(".answer", "0.17");
  await page.$eval(".player", ({ player }) => player.select(player.recording.graph.ids.indexOf("1")));
  await page.click('.editor button[data-key="0"]');
  await page.keyboard.press("Escape");
  await shows(".answer", "0.50");

  await page.click('nav a[href="write.html"]');
  await (await page.waitForSelector(".cm-content")).click();
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.type("def rule(node): return sum(u.weight * u.belief for u in node.neighbours)");
  await page.click(".writing button.main");
  await page.waitForSelector(".verdict.right");
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
