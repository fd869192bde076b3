// Generates the TypeScript of the repository's .proto files with the system's protoc.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

const web = fileURLToPath(new URL("..", import.meta.url));
const generated = path.join(web, "src/generated");
const protos = [
  "games/frontline/v1/campaign.proto",
  "games/frontline/v1/mission.proto",
  "games/frontline/v1/orders.proto",
  "games/frontline/v1/records.proto",
  "games/frontline/v1/scenery.proto",
  "protocol/v1/career.proto",
  "protocol/v1/control.proto",
  "protocol/v1/lobby.proto",
  "protocol/v1/match.proto",
  "protocol/v1/page.proto",
];

/** Leaves an unchanged file alone, so that a build running beside this one never reads half of it. */
function writeIfChanged(file, text) {
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === text) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "muster-protos-"));
try {
  execFileSync(
    process.env.PROTOC ?? "protoc",
    [
      `--plugin=protoc-gen-es=${path.join(web, "node_modules/.bin/protoc-gen-es")}`,
      `--es_out=${scratch}`,
      "--es_opt=target=ts",
      "--proto_path=.",
      ...protos,
    ],
    { cwd: path.join(web, ".."), stdio: "inherit" },
  );
  for (const proto of protos) {
    const file = proto.replace(/\.proto$/, "_pb.ts");
    writeIfChanged(path.join(generated, file), fs.readFileSync(path.join(scratch, file), "utf8"));
  }
} catch (error) {
  if (error.code === "ENOENT" && error.syscall.startsWith("spawn")) {
    throw new Error("protoc was not found: install protobuf-compiler, or set PROTOC", { cause: error });
  }
  throw error;
} finally {
  fs.rmSync(scratch, { recursive: true });
}
