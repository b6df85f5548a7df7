// Starts Chromium or Firefox for a test, driven by Puppeteer. Neither can reach anything but this machine's loopback.
const path = require("node:path")
const { scratchPath } = require("./harness")
const { succeed } = require("./processes")

const puppeteer = require(path.resolve("build/browser/node_modules/puppeteer-core"))

const PATIENCE_MILLISECONDS = 300000

/** @param {string} name a program's name, or a path to it */
const located = name => succeed("sh", ["-c", 'command -v "$1"', "sh", name]).trim()

const BROWSERS = {
    chromium: () => ({
        browser: "chrome",
        headless: "shell",
        executablePath: located(process.env.CHROMIUM ?? "chromium-headless-shell"),
        // Chromium's sandbox refuses to start as root.
        args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    }),
    firefox: () => ({
        browser: "firefox",
        executablePath: located(process.env.FIREFOX ?? "firefox-esr"),
        extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
    }),
}

/** @param {keyof typeof BROWSERS} name @param {Record<string, unknown>} [firefoxPreferences] */
function launchBrowser(name, firefoxPreferences) {
    /** @type {{extraPrefsFirefox?: object}} */
    const options = BROWSERS[name]()
    return puppeteer.launch({
        ...options,
        extraPrefsFirefox: { ...options.extraPrefsFirefox, ...firefoxPreferences },
        userDataDir: scratchPath(),
        timeout: PATIENCE_MILLISECONDS,
        protocolTimeout: PATIENCE_MILLISECONDS,
    })
}

module.exports = { PATIENCE_MILLISECONDS, launchBrowser }
