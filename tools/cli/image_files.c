// Asks the library for a file, or converts an image that thumbc built before.
#include "tools/cli/image_files.h"

#include "thumb/image/formats.h"
#include "thumb/image/listing.h"
#include "thumb/library/output.h"
#include "tools/cli/images.h"
#include "tools/cli/statistics.h"

static Text carried_source(Log *log, const Invocation *invocation, const Image *image) {
    return invocation->omits_source ? (Text){0} : read_carried_source(log, LAST(invocation->inputs), image->board);
}

void build_universal_file(Log *log, Invocation invocation, Text *contents) {
    Build *first = NULL, *second = NULL;
    invocation.board = &boards[BOARD_MICROBIT_V1];
    const Image *version_1 = obtain_image(log, &invocation, &first);
    invocation.board = &boards[BOARD_MICROBIT_V2];
    const Image *version_2 = version_1 ? obtain_image(log, &invocation, &second) : NULL;
    if (!version_2) return;
    const char *bytes = NULL;
    size_t size = 0;
    if (first && second)
        collect_diagnostics(second, thumbc_write_universal(first->handle, second->handle, &bytes, &size));
    else
        write_universal_hex(contents, version_1, version_2, carried_source(log, &invocation, version_2));
    text_append(contents, bytes, size);
    write_statistics(log, invocation.stats, second, version_2, NULL);
}

void build_file(Log *log, const Invocation *invocation, const char *output, Text *contents) {
    Build *build = NULL;
    const Image *image = obtain_image(log, invocation, &build);
    if (!image) return;
    const char *bytes = NULL;
    size_t size = 0;
    ThumbcFormat format;
    if (!output_format(output, &format))
        write_listing(contents, image);
    else if (build)
        collect_diagnostics(build, thumbc_write(build->handle, format, &bytes, &size));
    else
        write_image_as(contents, image, format, carried_source(log, invocation, image));
    text_append(contents, bytes, size);
    write_statistics(log, invocation->stats, build, image, NULL);
}
