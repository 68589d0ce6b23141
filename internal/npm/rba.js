#!/usr/bin/env node
// Starts the rba of this platform, which is a package of its own. Hooks do not come through here:
// their launcher has rba copy itself to a cache once, and starts that copy.
"use strict";

const { spawn } = require("node:child_process");
const { name, optionalDependencies } = require("../package.json");

const platform = `${process.platform}-${process.arch}`;
const dependency = `${name}-${platform}`;

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

function executable() {
  if (!(dependency in optionalDependencies)) {
    fail(`${name} has no executable for ${platform}; build rba from source, with Go`);
  }
  try {
    return require.resolve(`${dependency}/bin/${process.platform === "win32" ? "rba.exe" : "rba"}`);
  } catch {
    return fail(
      `${dependency} is not installed. It is an optional dependency, so install again without ` +
        "--omit=optional, and do not copy node_modules from another system",
    );
  }
}

const child = spawn(executable(), process.argv.slice(2), { stdio: "inherit" });
// A terminal sends Ctrl-C to rba as well, which then needs a moment to clean up.
process.on("SIGINT", () => {});
for (const signal of ["SIGTERM", "SIGHUP"]) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(error.message));
child.on("exit", (code, signal) => process.exit(code ?? 128 + require("node:os").constants.signals[signal]));
