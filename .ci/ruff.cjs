// `ruff check` and `ruff format --check` by ruff's WebAssembly build, for machines with no ruff.
const fs = require("node:fs");
const { Workspace, PositionEncoding } = require("@astral-sh/ruff-wasm-nodejs");
const toml = require("smol-toml");

const ruff = new Workspace(toml.parse(fs.readFileSync("ruff.toml", "utf8")), PositionEncoding.Utf32);
const files = process.argv.slice(2).filter((argument) => argument !== "--format");
const findings = [];

for (const file of files) {
  const source = fs.readFileSync(file, "utf8");
  const formatted = ruff.format(source);
  if (formatted !== source && process.argv.includes("--format")) {
    fs.writeFileSync(file, formatted);
  } else if (formatted !== source) {
    findings.push(`${file}: not formatted; run .ci/lint-python --format`);
  }
  for (const { code, message, start_location } of ruff.check(fs.readFileSync(file, "utf8"))) {
    findings.push(`${file}:${start_location.row}: ${code} ${message}`);
  }
}

console.log([...findings, `ruff: ${findings.length} findings in ${files.length} files`].join("\n"));
process.exitCode = findings.length > 0 ? 1 : 0;
