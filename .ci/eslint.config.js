// ESLint's recommended rules, for the scripts that run under node and those that run in a browser.
const globals = require("globals")

module.exports = [
    require("@eslint/js").configs.recommended,
    { files: [".ci/*.js", "tests/**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
    {
        files: ["tests/*/**/*.js"],
        rules: { "no-restricted-modules": ["error", ...["child_process", "node:child_process"].map(name => ({ name, message: "Use tests/processes.js." }))] },
    },
    { files: ["tools/web/node/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
    { files: ["tools/web/{page,shared}/*.js"], languageOptions: { globals: globals.browser } },
    // These are joined into one script, which tsc checks as a whole.
    {
        files: ["tools/reports/page/*.js"],
        languageOptions: { sourceType: "script" },
        rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
    },
]
