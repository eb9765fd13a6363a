// Bundles the explorer into the Python package, with the notices of the libraries that went into it.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "../tie_widget/view/static";

const { metafile } = await build({
  entryPoints: { explorer: "src/index.ts" },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox120", "safari17.5"],
  metafile: true,
  preserveSymlinks: true, // or a linked node_modules would hide its libraries from the notices below
  logLevel: "info",
});

const libraries = Object.entries(metafile.outputs[`${outdir}/explorer.js`].inputs)
  .filter(([path, { bytesInOutput }]) => path.startsWith("node_modules/") && bytesInOutput > 0)
  .map(([path]) => path.split("/")[1]);

const notices = [...new Set(libraries)].sort().map((name) => {
  const { version } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  return `${name} ${version}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(
  `${outdir}/LICENSES.txt`,
  ["explorer.js includes these libraries.\n", ...notices].join(`\n${"-".repeat(79)}\n\n`),
);
