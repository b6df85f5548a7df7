// DAPLink's storage commands, with the precautions that CODAL takes against each firmware's faults.
#include "runtime/makecode/microbit/microbit-v2/drive.h"

#include <string.h>

// The v2.2's first firmware must not be asked for its reply while it erases.
enum { CHUNK_BYTES = 64, ERASE_MILLIS = 100, PATIENCE_MILLIS = 500, ATTEMPTS = 5 };

typedef struct Message {
    uint32_t command_and_address, size;  // big-endian
    uint8_t bytes[CHUNK_BYTES];
} Message;

static bool try_request(const uint8_t *request, int32_t size, uint8_t *reply, int32_t reply_size) {
    if (!interface_send(STORAGE_ADDRESS, request, size)) return false;
    fiber_sleep(request[0] == STORAGE_ERASE ? ERASE_MILLIS : 1);
    for (int waited = 0; waited < PATIENCE_MILLIS; waited++, fiber_sleep(1))
        if (interface_receive(STORAGE_ADDRESS, reply, reply_size)) return reply[0] == request[0];
    return false;
}

// The v2.00's first firmware gives its last reply again until the next is ready. So a request with another command goes
// first, whose reply cannot be taken for this one's.
static void ask(const void *request, int32_t size, void *reply, int32_t reply_size) {
    uint8_t other = STORAGE_SECTOR_COUNT;
    interface_is_busy = true;
    for (int attempt = 1; !try_request(&other, 1, reply, 2) || !try_request(request, size, reply, reply_size);
         attempt++) {
        if (attempt == ATTEMPTS) panic_with_code(PANIC_CODE_NO_INTERFACE);
        fiber_sleep(1);
    }
    interface_is_busy = false;
}

static void transfer(uint8_t command, uint32_t address, uint8_t *bytes, uint32_t size) {
    for (uint32_t end = address + size, count; address < end; address += count, bytes += count) {
        uint32_t skipped = address % 4;
        count = end - address < CHUNK_BYTES - skipped ? end - address : CHUNK_BYTES - skipped;
        uint32_t whole = (skipped + count + 3) / 4 * 4;
        Message request = {__builtin_bswap32(command << 24 | (address - skipped)), .size = __builtin_bswap32(whole)},
                reply;
        if (command == STORAGE_READ) {
            ask(&request, STORAGE_HEADER_BYTES, &reply, STORAGE_HEADER_BYTES + whole);
            memcpy(bytes, reply.bytes + skipped, count);
        } else {
            memset(request.bytes, 0xff, whole);
            memcpy(request.bytes + skipped, bytes, count);
            ask(&request, STORAGE_HEADER_BYTES + whole, &reply, STORAGE_HEADER_BYTES + 1);
        }
    }
}

void drive_read(uint32_t address, void *bytes, uint32_t size) { transfer(STORAGE_READ, address, bytes, size); }
void drive_write(uint32_t address, const void *bytes, uint32_t size) {
    transfer(STORAGE_WRITE, address, (uint8_t *)bytes, size);
}

void drive_erase(uint32_t page_address) {
    uint32_t request[] = {__builtin_bswap32(STORAGE_ERASE << 24 | page_address), __builtin_bswap32(page_address)},
             reply;
    ask(request, sizeof request, &reply, sizeof reply);
}

// Returns whether it had another value.
static bool change_setting(uint8_t command, const void *value, int32_t size) {
    uint8_t request[1 + STORAGE_NAME_BYTES] = {command}, reply[sizeof request];
    ask(request, 1, reply, 1 + size);
    if (memcmp(reply + 1, value, size) == 0) return false;
    memcpy(request + 1, value, size);
    ask(request, 1 + size, reply, 1 + size);
    return true;
}

// Saving wears the chip's flash, and the computer loses the drive for a moment, so neither is done without need.
void drive_show(const char name[STORAGE_NAME_BYTES], bool is_visible) {
    uint32_t size = __builtin_bswap32(STORAGE_BYTES);
    bool has_changed = change_setting(STORAGE_FILE_NAME, name, STORAGE_NAME_BYTES);
    has_changed |= change_setting(STORAGE_FILE_SIZE, &size, sizeof size);
    has_changed |= change_setting(STORAGE_FILE_VISIBLE, &is_visible, 1);
    if (!has_changed) return;
    uint8_t reply[2];
    ask(&(uint8_t){STORAGE_SAVE_SETTINGS}, 1, reply, sizeof reply);
    ask(&(uint8_t){STORAGE_REMOUNT}, 1, reply, sizeof reply);
}
