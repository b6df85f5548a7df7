// A board's serial port. Node cannot set a port's speed, so the system's own program does.
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { ReadStream, isatty } from "node:tty"
import { isWindows } from "./system.js"

const BAUD = 115200

/** Opened without blocking, since otherwise that waits for a carrier. @param {string} name */
function openTerminal(name) {
    const descriptor = fs.openSync(name, fs.constants.O_RDWR | fs.constants.O_NOCTTY | fs.constants.O_NONBLOCK)
    if (!isatty(descriptor)) throw new Error("it is not a serial port")
    execFileSync("stty", [String(BAUD), "raw", "-echo", "clocal", "cs8", "-cstopb", "-crtscts"], { stdio: [descriptor, "ignore", "pipe"] })
    return { descriptor, stream: new ReadStream(descriptor) }
}

/** @param {string} name */
function openWindowsPort(name) {
    if (!/^COM\d+$/i.test(name)) throw new Error("it is not a serial port, which is named like COM3")
    execFileSync("mode.com", [name, `BAUD=${BAUD}`, "PARITY=n", "DATA=8", "STOP=1"], { stdio: "pipe" })
    const descriptor = fs.openSync(`\\\\.\\${name}`, "r+")
    // A read returns only when it is full.
    return { descriptor, stream: fs.createReadStream("", { fd: descriptor, highWaterMark: 1 }) }
}

export function serialHost() {
    /** @type {AsyncIterator<Uint8Array> | undefined} */
    let received
    return {
        openSerial(/** @type {string} */ name) {
            const { descriptor, stream } = (isWindows ? openWindowsPort : openTerminal)(name)
            received = stream[Symbol.asyncIterator]()
            // A port that has gone shows itself by ending the reads.
            process.stdin.on("data", typed => fs.write(descriptor, typed, () => {}))
        },
        readSerial: async () => (await received?.next())?.value,
    }
}
