// The data log's text, kept whole under a power cut by writing each addition's first word last.
//
// A reader stops at the first erased byte, so it sees nothing of an addition until that word is written. A cut before
// then leaves bytes that cannot be written over. The next start mends that page: it copies the page's text to the
// following one, which is still unused, erases it, and copies the text back.
//
// The journal is a list of words, each a letter and an address in three more. It says where the headings are, how far
// the text is known to reach, so that a start need not read it all, and whether a mending has to be finished.
#include "runtime/makecode/microbit/microbit-v2/log_file.h"

#include <string.h>

#include "runtime/chips/flash.h"
#include "runtime/makecode/microbit/log_format.h"
#include "runtime/makecode/microbit/microbit-v2/drive.h"

enum { NOTE_HEADING = 'H', NOTE_REACHED = 'R', NOTE_COPIED = 'C', NOTE_MENDED = 'M' };
enum { CHUNK_BYTES = 64, REACH_STEP = 1024, NOTE_BYTES = 4, NOTES_TO_MEND = 2 };

static const uint32_t ERASED_WORD = UINT32_MAX, FULL_MARK = LOG_ERASED | 'F' << 8 | 'U' << 16 | 'L' << 24;

static const char file_name[] = "MY_DATA HTM", fields[] = LOG_FIELDS_TEXT, comment_start[] = "<!--FS_START";

// Everything before the text is one character to a byte. An erased byte reads as U+FFFD.
static const char page[] =
    "<!doctype html><meta charset=utf-8><title>micro:bit data log</title>"
    "<style>body{font-family:sans-serif}table{border-collapse:collapse}"
    "td{border:1px solid #ccc;padding:4px 8px;text-align:right}tr:first-child{font-weight:bold}</style>"
    "<script>onload=()=>{"
    "const log=document.body.lastChild.data.slice('FS_START'.length);"
    "if(!log.startsWith('UBIT'))return;"
    "const csv=log.slice(log.slice(29,39)-2048).split('\\ufffd')[0];"
    "save.href=URL.createObjectURL(new Blob([csv],{type:'text/csv'}));"
    "full.hidden=!log.endsWith('FUL');"
    "for(const line of csv.split('\\n').filter(line=>line)){const row=rows.insertRow();"
    "for(const cell of line.split(','))row.insertCell().textContent=cell}}</script>"
    "<h1>micro:bit data log</h1><p><a id=save download=microbit.csv>Download the CSV</a>"
    "<p>Unplug the micro:bit and plug it in again to see newer rows."
    "<p id=full hidden><b>The log is full.</b></p><table id=rows></table>";

_Static_assert(sizeof page + sizeof comment_start < LOG_FIELDS && LOG_FIELDS + sizeof fields == LOG_JOURNAL,
               "log_format.h");

// Flashing the program erases this word, and its first run clears it.
static const uint32_t flashing_mark = UINT32_MAX;

static struct {
    uint32_t end;         // of the text
    uint32_t erased_end;  // the pages from here on hold anything
    uint32_t journal_end;
    uint32_t heading;  // 0 if there is none
    bool is_shown, is_stuck, is_marked_full;
} file;

static uint32_t page_of(uint32_t address) { return address - address % DRIVE_PAGE_BYTES; }

static uint32_t read_word(uint32_t address) {
    uint32_t word;
    drive_read(address, &word, sizeof word);
    return word;
}

// The journal.

static bool has_room_for_notes(uint32_t count) { return file.journal_end + count * NOTE_BYTES <= LOG_DATA; }

static void note(uint8_t letter, uint32_t address) {
    uint8_t bytes[NOTE_BYTES] = {letter, '@' + (address >> 12), '@' + (address >> 6 & 63), '@' + (address & 63)};
    drive_write(file.journal_end, bytes, sizeof bytes);
    file.journal_end += sizeof bytes;
}

// Returns the last note's letter.
static uint8_t read_journal(void) {
    uint8_t notes[CHUNK_BYTES / NOTE_BYTES][NOTE_BYTES], letter = 0;
    for (uint32_t index = 0; has_room_for_notes(1); index = (index + 1) % (CHUNK_BYTES / NOTE_BYTES)) {
        if (index == 0) drive_read(file.journal_end, notes, sizeof notes);
        const uint8_t *bytes = notes[index];
        if (bytes[0] == LOG_ERASED) break;
        letter = bytes[0];
        uint32_t address = (bytes[1] & 63) << 12 | (bytes[2] & 63) << 6 | (bytes[3] & 63);
        if (address < LOG_DATA || address > LOG_END) return 0;
        file.end = address;
        if (letter == NOTE_HEADING) file.heading = address;
        file.journal_end += NOTE_BYTES;
    }
    return letter;
}

// Starting.

static void find_end(void) {
    for (uint8_t chunk[CHUNK_BYTES]; file.end < LOG_END;) {
        uint32_t size = LOG_END - file.end < CHUNK_BYTES ? LOG_END - file.end : CHUNK_BYTES;
        drive_read(file.end, chunk, size);
        const uint8_t *erased = memchr(chunk, LOG_ERASED, size);
        file.end += erased ? (uint32_t)(erased - chunk) : size;
        if (erased) return;
    }
}

static void copy_page(uint32_t to, uint32_t from, uint32_t size) {
    uint8_t chunk[CHUNK_BYTES];
    drive_erase(to);
    for (uint32_t done = 0, count; done < size; done += count) {
        count = size - done < CHUNK_BYTES ? size - done : CHUNK_BYTES;
        drive_read(from + done, chunk, count);
        drive_write(to + done, chunk, count);
    }
}

static void finish_mending(void) {
    copy_page(page_of(file.end), page_of(file.end) + DRIVE_PAGE_BYTES, file.end % DRIVE_PAGE_BYTES);
    note(NOTE_MENDED, file.end);
}

// What was cut short starts in the word after the text's last. If that is in the next page, it is erased before use.
static void mend_if_torn(void) {
    uint32_t page_start = page_of(file.end), spare = page_start + DRIVE_PAGE_BYTES, next_word = file.end / 4 * 4 + 4;
    if (next_word == spare || next_word == LOG_END || read_word(next_word) == ERASED_WORD) return;
    file.is_stuck = spare == STORAGE_BYTES || !has_room_for_notes(NOTES_TO_MEND);
    if (file.is_stuck) return;
    copy_page(spare, page_start, file.end - page_start);
    note(NOTE_COPIED, file.end);
    finish_mending();
}

static void show(bool is_visible) {
    drive_show(file_name, is_visible);
    file.is_shown = is_visible;
}

static void forget(void) {
    memset(&file, 0, sizeof file);
    file.end = LOG_DATA;
    file.journal_end = LOG_JOURNAL;
    file.erased_end = LOG_DATA + DRIVE_PAGE_BYTES;
}

// The fields' first word is spoilt first and written last, so that a log that is half made is taken for none.
void log_file_clear(bool erases_all) {
    static const uint32_t zero;
    uint8_t spaces[CHUNK_BYTES];
    forget();
    drive_write(LOG_FIELDS, &zero, sizeof zero);
    if (read_word(LOG_END) == FULL_MARK) drive_write(LOG_END, &zero, sizeof zero);
    if (erases_all) file.erased_end = STORAGE_BYTES;
    for (uint32_t address = 0; address < file.erased_end; address += DRIVE_PAGE_BYTES) drive_erase(address);
    uint32_t comment_address = LOG_FIELDS - (sizeof comment_start - 1);
    drive_write(0, page, sizeof page - 1);
    memset(spaces, ' ', sizeof spaces);
    for (uint32_t address = sizeof page - 1, count; address < comment_address; address += count) {
        count = comment_address - address < CHUNK_BYTES ? comment_address - address : CHUNK_BYTES - address % 4;
        drive_write(address, spaces, count);
    }
    drive_write(comment_address, comment_start, sizeof comment_start - 1);
    drive_write(LOG_FIELDS + 4, fields + 4, sizeof fields - 4);
    drive_write(LOG_FIELDS, fields, 4);
    show(!erases_all);
}

void log_file_open(void) {
    char found[sizeof fields];
    drive_read(LOG_FIELDS, found, sizeof found);
    bool is_newly_flashed = *(const volatile uint32_t *)&flashing_mark;
    if (is_newly_flashed || memcmp(found, fields, sizeof fields) != 0) {
        log_file_clear(false);
        if (is_newly_flashed) flash_write(&flashing_mark, &(uint32_t){0});
        return;
    }
    forget();
    if (read_journal() == NOTE_COPIED) finish_mending();
    find_end();
    mend_if_torn();
    file.erased_end = page_of(file.end) + DRIVE_PAGE_BYTES;
    if (file.end > LOG_DATA) show(true);
}

// Adding.

static void erase_through(uint32_t address) {
    for (; file.erased_end <= address; file.erased_end += DRIVE_PAGE_BYTES) {
        drive_erase(file.erased_end);
        file.is_marked_full = false;
    }
}

static void mark_full(void) {
    if (file.is_marked_full) return;
    file.is_marked_full = true;
    if (file.erased_end < STORAGE_BYTES) drive_erase(page_of(LOG_END));
    if (read_word(LOG_END) == ERASED_WORD) drive_write(LOG_END, &FULL_MARK, sizeof FULL_MARK);
}

bool log_file_append(const uint8_t *bytes, uint32_t size, bool is_heading) {
    uint32_t start = file.end, end = start + size, head = 4 - start % 4 < size ? 4 - start % 4 : size;
    if (!file.is_shown) show(true);
    if (file.is_stuck || size > LOG_END - start || !has_room_for_notes(2)) {
        mark_full();
        return false;
    }
    erase_through(end);
    drive_write(start + head, bytes + head, size - head);
    drive_write(start, bytes, head);
    file.end = end;
    if (is_heading) note(NOTE_HEADING, file.heading = start);
    if (end / REACH_STEP != start / REACH_STEP) note(NOTE_REACHED, end);
    return true;
}

uint32_t log_file_size(void) { return file.end - LOG_DATA; }
void log_file_read(uint32_t offset, uint8_t *bytes, uint32_t size) { drive_read(LOG_DATA + offset, bytes, size); }
int32_t log_file_heading(void) { return file.heading ? (int32_t)file.heading - LOG_DATA : -1; }
