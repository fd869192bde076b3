// Builds the page, as index.html, page.js and page.css, into the directory named or else into dist.
import "./generate.js";

import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

const web = fileURLToPath(new URL("..", import.meta.url));
const named = process.argv[2];
const outdir = named ? path.resolve(process.env.INIT_CWD ?? ".", named) : path.join(web, "dist");

await build({
  absWorkingDir: web,
  // The stylesheet is made of whatever CSS the script's modules import.
  entryPoints: { page: "src/main.ts" },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome100", "firefox100", "safari16"],
  legalComments: "eof",
  logLevel: "warning",
});
fs.copyFileSync(path.join(web, "index.html"), path.join(outdir, "index.html"));
