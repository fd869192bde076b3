// Runs the *.test.ts files under a folder, one at a time; further arguments keep only the paths that contain one
// of them. Node.js 18 cannot find such files by itself.
import "./generate.js";

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";

const [folder, ...wanted] = process.argv.slice(2);
const files = fs
  .readdirSync(folder, { recursive: true })
  .map((file) => path.join(folder, file))
  .filter((file) => file.endsWith(".test.ts"))
  .filter((file) => wanted.length === 0 || wanted.some((part) => file.includes(part)))
  .sort();
if (files.length === 0) throw new Error(`no test under ${folder} matches`);

const flags = ["--import", "tsx", "--test", "--test-concurrency=1", "--test-reporter=spec"];
process.exitCode = spawnSync(process.execPath, [...flags, ...files], { stdio: "inherit" }).status ?? 1;
