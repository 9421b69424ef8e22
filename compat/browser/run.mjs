// Usage: node run.mjs FOLDER. Serves the folder to a headless Chromium, and prints the page's report.
import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";

const folder = process.argv[2];
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
let browser;

function finish(report) {
  console.log(report);
  browser.kill();
  process.exit(report.includes("FAILED") || !report.includes("check_") ? 1 : 0);
}

const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname;
  if (path === "/report") return finish(await text(request));
  const body = await readFile(join(folder, path)).catch(() => null);
  // Memory can be shared only in a page that is isolated like this.
  response.writeHead(body ? 200 : 404, {
    "Content-Type": types[extname(path)] ?? "text/plain",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  });
  response.end(body);
});

server.listen(0, "127.0.0.1", () => {
  const flags = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    `--user-data-dir=${join(folder, "profile")}`,
  ];
  // Chromium refuses to start as root with its sandbox.
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const url = `http://127.0.0.1:${server.address().port}/index.html`;
  browser = spawn("chromium", [...flags, url], { stdio: "ignore" });
  setTimeout(() => finish("FAILED: no report in two minutes"), 120_000);
});
