// Runs each exported check of a wasm module in a fresh instance. A failed one traps.
import assert from "node:assert";
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
const names = WebAssembly.Module.exports(module).map(({ name }) => name);
const checks = names.filter((name) => name.startsWith("check_"));
assert(checks.length > 0, "the module exports no checks");
for (const name of checks) {
  new WebAssembly.Instance(module).exports[name]();
  console.log(`${name} ... ok`);
}
