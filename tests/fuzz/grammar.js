// Writes text from a small grammar. In a form, a capital letter is a hole, which the forms of that name fill.
"use strict"

/**
 * Forms are parted by a semicolon that no space follows.
 * @typedef {Record<string, string>} Grammar
 */

const HOLE = /\b[A-Z]\b/g

/** Past the depth only the first form is taken, which must lead to no hole like itself.
 * @param {import("./random").Random} random @param {Grammar} grammar @param {string} text @param {number} depth @returns {string} */
function fill(random, grammar, text, depth) {
    return text.replace(HOLE, letter => {
        const forms = grammar[letter].split(/;(?! )/), flat = forms.filter(form => !form.match(HOLE))
        const form = depth > 0 ? random.pick(forms) : flat.length ? random.pick(flat) : forms[0]
        return fill(random, grammar, form, depth - random.between(1, 2))
    })
}

/** Between the least and the most statements, of the form S unless another is given.
 * @param {import("./random").Random} random @param {Grammar} grammar @param {number} least @param {number} most */
const statements = (random, grammar, least, most, form = "S") =>
    random.several(least, most, () => fill(random, grammar, form, random.between(2, 5)) + ";").join("\n")

module.exports = { fill, statements }
