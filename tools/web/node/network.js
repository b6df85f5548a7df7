// Downloads, through undici, since node's own fetch() takes no proxy.
import { readFileSync } from "node:fs"

const STALL_MILLISECONDS = 60000

/** @param {Record<string, string | undefined>} environment */
export function networkHost(environment) {
    /** @type {AsyncIterator<Uint8Array> | undefined} */
    let body
    const setting = (/** @type {string} */ name) => environment[name] ?? environment[name.toUpperCase()] ?? ""
    return {
        /** @param {string} address @param {string} proxy @param {string} unproxied @param {string} certificates */
        async beginDownload(address, proxy, unproxied, certificates) {
            // Loading it takes longer than compiling a small program.
            const { EnvHttpProxyAgent, fetch } = await import("undici")
            const trust = certificates ? { ca: readFileSync(certificates) } : {}
            const dispatcher = new EnvHttpProxyAgent({
                httpProxy: proxy || setting("http_proxy") || setting("all_proxy"),
                httpsProxy: proxy || setting("https_proxy") || setting("all_proxy"),
                noProxy: unproxied || setting("no_proxy"),
                connect: trust,
                headersTimeout: STALL_MILLISECONDS,
                bodyTimeout: STALL_MILLISECONDS,
            })
            const response = await fetch(address, { dispatcher })
            body = response.body?.[Symbol.asyncIterator]()
            return [response.status, Number(response.headers.get("content-length"))]
        },
        readDownload: async () => (await body?.next())?.value,
    }
}
