// Where Windows, macOS and Linux keep things.
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import { homedir } from "node:os"

export const isWindows = process.platform === "win32", isMac = process.platform === "darwin"

/** The compiler knows only this kind of slash, which Windows takes too. @param {string} path */
export const withForwardSlashes = path => (isWindows ? path.replaceAll("\\", "/") : path)

/** @param {string} folder @param {RegExp} pattern */
const matching = (folder, pattern) => (fs.existsSync(folder) ? fs.readdirSync(folder) : []).filter(name => pattern.test(name)).map(name => `${folder}/${name}`)

function driveFolders() {
    if (isWindows) return Array.from("DEFGHIJKLMNOPQRSTUVWXYZ", letter => `${letter}:/`).filter(fs.existsSync)
    if (isMac) return matching("/Volumes", /./)
    // Boards present FAT, which WSL passes on as drvfs or 9p. The table writes a space as \040.
    const mounts = fs.readFileSync("/proc/mounts", "utf8").matchAll(/^\S+ (\S+) (?:vfat|msdos|drvfs|9p) /gm)
    return Array.from(mounts, ([, folder]) => folder.replace(/\\(\d{3})/g, (_, code) => String.fromCharCode(parseInt(code, 8))))
}

function serialPorts() {
    if (isWindows) {
        const table = execFileSync("reg.exe", ["query", "HKLM\\HARDWARE\\DEVICEMAP", "/s"], { encoding: "utf8" })
        return Array.from(table.matchAll(/USBSER.*\s(COM\d+)/g), ([, name]) => name)
    }
    if (isMac) return matching("/dev", /^cu\.usbmodem/)
    const named = matching("/dev/serial/by-id", /micro[:_]bit/)
    return named.length ? named : matching("/dev", /^ttyACM/)
}

/** @param {Record<string, string | undefined>} environment */
export function systemHost(environment) {
    const homeFolder = () => withForwardSlashes((isWindows ? environment.USERPROFILE : environment.HOME) || homedir())
    return {
        variable: (/** @type {string} */ name) => environment[name],
        homeFolder,
        cacheFolder: () => withForwardSlashes(environment.XDG_CACHE_HOME || environment.LOCALAPPDATA || `${homeFolder()}/${isMac ? "Library/Caches" : ".cache"}`),
        driveFolders,
        serialPorts,
        wait: (/** @type {string} */ milliseconds) => new Promise(resolve => setTimeout(resolve, Number(milliseconds))),
    }
}
