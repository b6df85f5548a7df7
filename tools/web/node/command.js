#!/usr/bin/env node
// The `thumbc` command.
import { isatty } from "node:tty"
import { nodeHost } from "./host.js"
import { launch } from "./launch.js"

// A listener runs only between two of the host's calls, so a signal never leaves a file half replaced.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.kill(process.pid, signal))

// The compiler hears of a failed write from print().
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {})

process.exit(await launch(process.argv.slice(2), {
    ...nodeHost(process.cwd(), process.env),
    isTerminal: stream => isatty(Number(stream)),
    print: (stream, bytes) => new Promise((resolve, reject) =>
        (stream === "1" ? process.stdout : process.stderr).write(bytes, error => (error ? reject(error) : resolve()))),
}))
