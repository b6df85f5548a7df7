// The escape sequences of the styles.
#include "tools/cli/style.h"

#include <stdlib.h>
#include <unistd.h>

const char *style(FILE *out, Style wanted) {
    static const char *const sequences[] = {
        [STYLE_PLAIN] = "\033[0m",      [STYLE_BOLD] = "\033[1m",    [STYLE_ERROR] = "\033[1;31m",
        [STYLE_WARNING] = "\033[1;33m", [STYLE_GOOD] = "\033[1;32m", [STYLE_HELP] = "\033[1;36m",
    };
    const char *refusal = getenv("NO_COLOR");
    return isatty(fileno(out)) && !(refusal && *refusal) ? sequences[wanted] : "";
}
