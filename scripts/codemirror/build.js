// Writes one module for the workbench, which starts with the licence of each package that is in it.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const result = await build({ entryPoints: ["parts.js"], bundle: true, format: "esm", minify: true, metafile: true, write: false });
const folders = Object.keys(result.metafile.inputs).map((file) => file.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const packagesOf = new Map();
for (const folder of [...new Set(folders.filter(Boolean))].sort()) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const licence = readFileSync(`${folder}/LICENSE`, "utf8").trim();
  packagesOf.set(licence, [...(packagesOf.get(licence) ?? []), `${name} ${version}`]);
}
const notices = [...packagesOf].map(([licence, packages]) => `/*! ${packages.join(", ")}\n\n${licence}\n*/\n`);
const heading = "// CodeMirror, built by scripts/codemirror. Do not edit.\n";
writeFileSync("../../rulelang/web/static/codemirror.min.js", heading + notices.join("") + result.outputFiles[0].text);
