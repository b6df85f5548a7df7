// What extensions ask of drivers whose natives take MakeCode's values: text on the LEDs, and storage.
#include <string.h>

#include "runtime/core/array.h"
#include "runtime/core/buffer.h"
#include "runtime/core/fiber.h"
#include "runtime/core/string.h"
#include "runtime/makecode/microbit/buttons.h"
#include "runtime/makecode/microbit/i2c.h"
#include "runtime/makecode/microbit/leds.h"
#include "runtime/makecode/microbit/microphone.h"
#include "runtime/makecode/microbit/motion.h"
#include "runtime/makecode/microbit/package_data.h"
#include "runtime/makecode/microbit/serial.h"
#include "runtime/makecode/microbit/show.h"
#include "runtime/makecode/microbit/waves.h"

// Last, since it repeats prototypes of the others.
#include "runtime/extension/include/thumbc/drivers.h"

// CMSIS's name, which extensions declare for themselves.
uint32_t SystemCoreClock = IS_V2 ? 64000000 : 16000000;

void extension_panic(int32_t code) { panic(PANIC_EXPLICIT, code); }

static void scroll_later(Fiber *fiber) { show_text_scrolling((Value)fiber->subject, (int32_t)fiber->argument); }
static void spell_later(Fiber *fiber) { show_text_by_letter((Value)fiber->subject, (int32_t)fiber->argument); }

void extension_show_text(const char *text, int32_t length, int32_t millis, bool scrolls, bool waits) {
    Value string = string_from_latin1(text, length);
    if (waits) return (scrolls ? show_text_scrolling : show_text_by_letter)(string, millis);
    Fiber *fiber = fiber_new(scrolls ? scroll_later : spell_later, (void *)string);
    fiber->argument = millis;
    fiber_make_ready(fiber);
}

// The mark makes it one of the system's settings, which a program neither lists nor clears.
static Value storage_key(const char *key) {
    CONSTANT_STRING(prefix, "#storage ");
    return string_concat((Value)&prefix, string_from_latin1(key, (int32_t)strlen(key)));
}

bool extension_store(const char *key, const uint8_t *bytes, int32_t size) {
    return settings_set(storage_key(key), buffer_from_bytes(bytes, size)) == 0;
}

int32_t extension_load(const char *key, uint8_t *bytes, int32_t room) {
    Value found = settings_get(storage_key(key));
    if (found == VALUE_UNDEFINED) return -1;
    int32_t size = as_buffer(found)->length;
    memcpy(bytes, as_buffer(found)->bytes, size < room ? size : room);
    return size;
}

bool extension_forget(const char *key) { return settings_remove(storage_key(key)) == 0; }
int32_t extension_stored_count(void) { return as_array(settings_list(storage_key("")))->length; }
