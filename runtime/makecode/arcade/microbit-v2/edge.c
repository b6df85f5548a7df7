// Arcade's ways into the micro:bit's drivers: pins of the edge connector, light strips and the thermometer.
#include "runtime/core/buffer.h"
#include "runtime/makecode/arcade/config.h"
#include "runtime/makecode/microbit/pins.h"

// Undefined unless the configuration puts that key on the edge connector.
Value edge_find_pin(int32_t key) {
    int32_t pin = config_value(key, CONFIG_MISSING);
    for (int32_t id = ID_P0; id < ID_P0 + EDGE_PIN_COUNT; id++)
        if ((int32_t)chip_pin(id) == pin) return tag_integer(id);
    return VALUE_UNDEFINED;
}

bool edge_is_high(int32_t id) { return pin_read(id); }

void edge_listen(int32_t id, int32_t event, Value handler) {
    pin_set_events(id, event < EVENT_HIGH_PULSE ? WATCH_EDGES : WATCH_PULSES);
    listen_for(id, event, handler);
}

static void shift_out(int32_t data, int32_t clock, uint32_t word) {
    for (int bit = 31; bit >= 0; bit--) {
        pin_write(clock, 0);
        pin_write(data, word >> bit & 1);
        pin_write(clock, 1);
    }
}

// A strip with no clock is a WS2812. An APA102 takes a word of zeros, then for each light a byte of ones and its three
// colours, then half a clock for each light to carry the data down the strip.
void edge_light_strip(int32_t data, int32_t clock, int32_t mode, Value buffer) {
    (void)mode;
    if (!clock) {
        ws2812_send(buffer, data);
        return;
    }
    int32_t lights = as_buffer(buffer)->length / 3;
    shift_out(data, clock, 0);
    for (const uint8_t *byte = as_buffer(buffer)->bytes, *end = byte + 3 * lights; byte < end; byte += 3)
        shift_out(data, clock, 0xff000000 | byte[0] << 16 | byte[1] << 8 | byte[2]);
    for (; lights > 0; lights -= 64) shift_out(data, clock, ~0U);
}

int32_t edge_temperature(int32_t is_fahrenheit) {
    int32_t celsius = die_temperature();
    return is_fahrenheit ? celsius * 9 / 5 + 32 : celsius;
}
