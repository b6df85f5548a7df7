// The flash that a v2's interface chip lends to the program, and shows as a file on the USB drive.
//
// Writing and erasing go on a word at a time, so that a power cut can leave either half done.
#include <string.h>

#include "runtime/makecode/microbit/interface_protocol.h"
#include "thumb/emulator/parts/microbit/parts.h"

enum { SECTOR_BYTES = 4096, DATA_LIMIT = 1024, ERASED = 0xff };
enum { WORD_WRITE_TIME = 42 * MICROSECOND, WORD_ERASE_TIME = 87 * MILLISECOND / (SECTOR_BYTES / 4) };

typedef struct FileSettings {
    uint8_t name[STORAGE_NAME_BYTES], size[4], is_visible;
} FileSettings;

struct Storage {
    Machine *machine;
    FileSettings settings, saved_settings;
    uint8_t *flash;
    Alarm *next_word;
    uint32_t start, address, end;  // of the change that is under way
    bool is_erasing;
    uint8_t data[DATA_LIMIT];
};

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static Nanoseconds word_time(const Storage *storage) { return storage->is_erasing ? WORD_ERASE_TIME : WORD_WRITE_TIME; }

static void change_word(Storage *storage) {
    for (int i = 0; i < 4; i++, storage->address++) {
        uint8_t *byte = &storage->flash[storage->address];
        *byte = storage->is_erasing ? ERASED : *byte & storage->data[storage->address - storage->start];
    }
}

static void go_on_changing(void *context) {
    Storage *storage = context;
    if (storage->address == storage->end) return;
    change_word(storage);
    set_alarm(storage->next_word, machine_time(storage->machine) + word_time(storage));
}

static Nanoseconds begin_change(Storage *storage, uint32_t address, uint32_t size, bool is_erasing) {
    storage->start = storage->address = address;
    storage->end = address + size;
    storage->is_erasing = is_erasing;
    set_alarm(storage->next_word, machine_time(storage->machine) + word_time(storage));
    return size / 4 * word_time(storage);
}

// Gives how long it takes, or NEVER for a request that DAPLink refuses.
static Nanoseconds access_flash(Storage *storage, const uint8_t *request, int request_size, uint8_t *reply) {
    if (request_size < STORAGE_HEADER_BYTES) return NEVER;
    uint32_t address = big_endian(request) & 0xffffff, size = big_endian(request + 4);
    bool erases = request[0] == STORAGE_ERASE;
    if (erases) size = size + SECTOR_BYTES - address;
    if ((address | size) % (erases ? SECTOR_BYTES : 4) || (uint64_t)address + size > STORAGE_BYTES) return NEVER;
    if (erases) return begin_change(storage, address, size, true);
    if (size > DATA_LIMIT) return NEVER;
    if (request[0] == STORAGE_READ) {
        memcpy(reply + STORAGE_HEADER_BYTES, storage->flash + address, size);
        return 0;
    }
    if ((uint32_t)request_size != STORAGE_HEADER_BYTES + size) return NEVER;
    memcpy(storage->data, request + STORAGE_HEADER_BYTES, size);
    return begin_change(storage, address, size, false);
}

static Nanoseconds access_setting(uint8_t *setting, int size, const uint8_t *request, int request_size,
                                  uint8_t *reply) {
    if (request_size == 1 + size) memcpy(setting, request + 1, size);
    memcpy(reply + 1, setting, size);
    return request_size == 1 || request_size == 1 + size ? 0 : NEVER;
}

static Nanoseconds run_command(Storage *storage, const uint8_t *request, int size, uint8_t *reply) {
    FileSettings *settings = &storage->settings;
    switch (request[0]) {
    case STORAGE_FILE_NAME: return access_setting(settings->name, sizeof settings->name, request, size, reply);
    case STORAGE_FILE_SIZE: return access_setting(settings->size, sizeof settings->size, request, size, reply);
    case STORAGE_FILE_VISIBLE: return access_setting(&settings->is_visible, 1, request, size, reply);
    case STORAGE_SAVE_SETTINGS: storage->saved_settings = *settings; return 0;
    case STORAGE_SECTOR_COUNT: reply[1] = STORAGE_BYTES / SECTOR_BYTES; return 0;
    case STORAGE_SECTOR_SIZE: reply[1] = SECTOR_BYTES >> 8; return 0;
    case STORAGE_REMOUNT: trace_event(storage->machine, "drive remounted"); return 0;
    case STORAGE_READ:
    case STORAGE_WRITE:
    case STORAGE_ERASE: return access_flash(storage, request, size, reply);
    default: return NEVER;
    }
}

static void show_file(Storage *storage) {
    const FileSettings *settings = &storage->settings;
    storage->machine->result.drive_file = storage->flash;
    storage->machine->result.drive_file_size =
        settings->is_visible ? MIN(big_endian(settings->size), STORAGE_BYTES) : 0;
}

Nanoseconds answer_storage_command(Storage *storage, const uint8_t *request, int size, uint8_t *reply) {
    while (storage->address != storage->end) change_word(storage);
    if (request[0] >= STORAGE_READ) memcpy(reply, request, size);
    Nanoseconds time = run_command(storage, request, size, reply);
    reply[0] = time == NEVER ? INTERFACE_ERROR : request[0];
    show_file(storage);
    return time == NEVER ? 0 : time;
}

void cut_storage_power(Storage *storage) {
    storage->end = storage->address;
    storage->settings = storage->saved_settings;
    show_file(storage);
}

// The flash starts with what an earlier program might have left, so that no driver comes to rely on its being erased.
Storage *attach_storage(Machine *machine) {
    Storage *storage = NEW(machine->arena, Storage);
    storage->machine = machine;
    storage->flash = memset(arena_allocate(machine->arena, STORAGE_BYTES), '#', STORAGE_BYTES);
    storage->next_word = new_alarm(machine, go_on_changing, storage);
    keep_memory(machine, "drive", storage->flash, STORAGE_BYTES);
    keep_memory(machine, "drive-settings", &storage->saved_settings, sizeof storage->saved_settings);
    cut_storage_power(storage);
    return storage;
}
