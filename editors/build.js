// Bundles the extension into dist/, with the licence of each package that the bundle holds.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const esbuild = require("esbuild");

const { metafile } = esbuild.buildSync({
  entryPoints: ["extension.js"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node18",
  external: ["vscode"],
  metafile: true,
});

const folders = Object.keys(metafile.inputs).map((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const notices = [...new Set(folders.filter(Boolean))].sort().map((folder) => {
  const licence = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, licence), "utf8")}`;
});
fs.writeFileSync("dist/licences.txt", notices.join("\n\n"));
