// Pictures on the built site, drawn here on a canvas.
import assert from "node:assert/strict";
import { PHONE, assertInView, has, inBoth, inChromium, photograph, stoneAt } from "./browsers.js";
import { choose, visit } from "./visits.js";

/** `?` is a stone that is half black and half white. */
const THREE = ["...OX..", "OOOOX..", "XXXXX..", ".......", "......."];
const DOUBTFUL = THREE.with(3, ".....?.");

/** In the page: a PNG of top left corners, side by side on wood. */
async function drawn(diagrams) {
  const canvas = new OffscreenCanvas(360 * Math.max(1, diagrams.length), 300);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#e6bf76";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  diagrams.forEach((rows, index) => {
    pen.setTransform(36, 1, -1, 36, 360 * index + 60, 60);
    pen.lineWidth = 0.05;
    for (let x = 0; x < 7; x++) pen.stroke(new Path2D(`M${x} 0v4.5`));
    for (let y = 0; y < 5; y++) pen.stroke(new Path2D(`M0 ${y}h6.5`));
    rows.forEach((row, y) => [...row].forEach((stone, x) => {
      [...({ X: "00", O: "ff", "?": "0f" }[stone] ?? "")].forEach((tone, half) => {
        pen.fillStyle = `#${tone.repeat(3)}`;
        pen.beginPath();
        pen.arc(x, y, 0.47, half * Math.PI, (half + 1.02) * Math.PI);
        pen.fill();
        pen.stroke();
      });
    }));
  });
  return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
}

const seen = (page, place) => page.locator(`#picture-view [aria-label^="${place}"]`);
const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

inBoth("a photo is shown with its reading, corrected by a tap, and solved", async (t) => {
  const page = await visit(t, { device: PHONE });
  await choose(page, "#camera", "photo.png", await page.evaluate(drawn, [THREE, DOUBTFUL]));
  await page.click("#picture-doubt");
  await has(page, "#picture-doubts", "F16 may have been misread");
  await assertInView(page, "#picture-view", "#picture-use");
  await photograph(t, page, "picture");
  await page.click("#picture-previous");
  await seen(page, "Column 6, row 4: empty").waitFor();
  await seen(page, "Column 2, row 1: empty").click();
  await seen(page, "Column 2, row 1: black").click();
  await seen(page, "Column 2, row 1: white").waitFor();
  await page.click("#picture-use");
  await has(page, "#title", "photo.png, diagram 1");
  assert.deepEqual([await stoneAt(page, "B19"), await page.innerText("#preface")], ["W", ""]);
  await page.click("#next");
  await has(page, ".proof", "Black kills with B19.");
  await has(page, "#preface", "Compare this with your picture: F16 may have been misread.");
});

inChromium("the reader is fetched for a pasted picture and no sooner, and a corner can be dragged", async (t) => {
  const fetched = [];
  const page = await visit(t, { edits: { "pictures_bg.wasm": () => void fetched.push("reader") } });
  await page.evaluate(() => navigator.serviceWorker.ready);
  assert.deepEqual(fetched, []);
  await page.evaluate((bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image", { type: "image/png" }));
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, await page.evaluate(drawn, [THREE]));
  for (const [corner, row] of [["top", 1], ["bottom", 5]]) {
    const at = async (column) => centre(await seen(page, `Column ${column}, row ${row}`).boundingBox());
    const [cell, [x, y]] = [(await at(2))[0] - (await at(1))[0], centre(await seen(page, `The ${corner} right`).locator("circle").boundingBox())];
    const old = await page.$("#picture-view svg");
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - cell, y, { steps: 2 });
    await page.mouse.up();
    await old.waitForElementState("hidden");
  }
  assert.equal(await seen(page, "Column").count(), 6 * 5);
  await page.selectOption("#picture-player", "W");
  await page.click("#picture-use");
  await has(page, ".proof", "White lives with B19.");
  assert.deepEqual(fetched, ["reader"]);
});

inChromium("a picture that is damaged or has no diagram is told of, and the board stays", async (t) => {
  const page = await visit(t);
  const [title, blank] = [await page.innerText("#title"), await page.evaluate(drawn, [])];
  await choose(page, "#file", "cut.png", blank.slice(0, 60));
  await has(page, "#notice", "cut.png: The picture is damaged");
  await choose(page, "#file", "blank.png", blank);
  await has(page, "#picture-doubts", "No Go diagram was found");
  assert.ok(await page.isDisabled("#picture-use"));
  await page.click("#picture-cancel");
  assert.deepEqual([await page.isVisible("#pictures"), await page.innerText("#title")], [false, title]);
});
