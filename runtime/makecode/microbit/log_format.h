// The data log, as the file MY_DATA.HTM on a v2's USB drive, for the driver and for the tool that takes the CSV out.
//
// The file is a web page that ends by opening a comment, and the rest lies in that comment: three fields of text, a
// journal, and the CSV up to the first erased byte. The page reads the fields and the CSV. This is version 2 of CODAL's
// format, so MakeCode's page can read them too; the journal is each driver's own.
#pragma once

#include "runtime/makecode/microbit/interface_protocol.h"

enum {
    LOG_FIELDS = 2048,
    LOG_JOURNAL = LOG_FIELDS + 48,
    LOG_DATA = 8192,
    LOG_END = STORAGE_BYTES - 4,  // the last word is "\xffFUL" once a row has not fitted
    LOG_ERASED = 0xff,
};

// The version, LOG_END, LOG_DATA, and the interface chip's version, which is left unknown.
#define LOG_VERSION "UBIT_LOG_FS_V_002\n"
#define LOG_FIELDS_TEXT \
    LOG_VERSION         \
    "0x0001EFFC\0"      \
    "0x00002000\0"      \
    "0000\0\0\0"
