// The relnotes command of the npm package. It runs the binary that the platform's own package holds.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";

declare const PACKAGE_NAME: string;

function findBinary(): string {
  const platformPackage = `${PACKAGE_NAME}-${process.platform}-${process.arch}`;
  const name = process.platform === "win32" ? "relnotes.exe" : "relnotes";
  try {
    return createRequire(import.meta.url).resolve(`${platformPackage}/${name}`);
  } catch {
    fail(`the package ${platformPackage} is missing; install its file from the same release as ${PACKAGE_NAME}`);
  }
}

function fail(cause: string): never {
  console.error(`error: ${cause}`);
  process.exit(1);
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });

// The binary tidies up when it is told to stop, so this process waits for it.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(error.message));
child.on("exit", (code, signal) => {
  const signalBase = 128; // as a shell reports a signal
  process.exit(signal === null ? code : signalBase + constants.signals[signal]);
});
