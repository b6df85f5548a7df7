// Digital pins and analog input. As in MakeCode, a number that is no pin is ignored, and reads as 0.
#include "runtime/makecode/microbit/pins.h"

#include "runtime/makecode/microbit/converter.h"

enum { PIN_ID_COUNT = ID_LOGO - ID_P0 + 1, ERROR_NOT_SUPPORTED = -1002 };
enum { PULL_DOWN, PULL_UP, PULL_NONE };

static void (*owners[PIN_ID_COUNT])(int32_t id);
static uint8_t pulls[PIN_ID_COUNT];

uint32_t chip_pin(int32_t id) {
    if (IS_V2) LINK_ALSO(chip_free_nfc_pins);  // they are P8 and P9
    allow_power_off();
    if (id == ID_LOGO) return WIRING.logo;
    return (uint32_t)id - ID_P0 < EDGE_PIN_COUNT ? WIRING.edge[id - ID_P0] : NOT_WIRED;
}

bool pin_claim(int32_t id, void (*release)(int32_t id)) {
    void (*owner)(int32_t id) = owners[id - ID_P0];
    if (owner == release) return false;
    if (owner) owner(id);
    owners[id - ID_P0] = release;
    return true;
}

bool pin_is_held_by(int32_t id, void (*release)(int32_t id)) { return owners[id - ID_P0] == release; }

void pin_use(int32_t id, uint32_t configuration) {
    pin_claim(id, NULL);
    gpio_configure(chip_pin(id), configuration);
}

// A button's pin has a resistor of its own, which a pull-down would fight.
uint32_t pin_input_configuration(int32_t id) {
    static const uint8_t fields[] = {[PULL_DOWN] = PIN_PULL_DOWN, [PULL_UP] = PIN_PULL_UP, [PULL_NONE] = PIN_INPUT};
    bool is_button = id == ID_P0 + EDGE_BUTTON_A || id == ID_P0 + EDGE_BUTTON_B;
    return is_button ? PIN_PULL_UP : fields[pulls[id - ID_P0]];
}

// A pin that raises events goes on doing so.
int32_t pin_read(int32_t id) {
    uint32_t pin = chip_pin(id);
    if (pin == NOT_WIRED) return 0;
    if (!(gpio_configuration(pin) & PIN_SENSE_FIELD)) pin_use(id, pin_input_configuration(id));
    return gpio_read(pin);
}

void pin_write(int32_t id, int32_t value) {
    uint32_t pin = chip_pin(id);
    if (pin == NOT_WIRED || (uint32_t)value > 1) return;
    gpio_write(pin, value);
    pin_use(id, PIN_OUTPUT);
}

void pin_set_pull(int32_t id, int32_t pull) {
    uint32_t pin = chip_pin(id);
    if (pin == NOT_WIRED) return;
    pulls[id - ID_P0] = (uint32_t)pull < PULL_NONE ? pull : PULL_NONE;
    uint32_t was_masked = board_mask_interrupts();
    uint32_t kept = gpio_configuration(pin) & ~(PIN_PULL_FIELD | PIN_DISCONNECT);
    gpio_configure(pin, kept | pin_input_configuration(id));
    board_restore_interrupts(was_masked);
}

int32_t pin_read_analog(int32_t id) {
    uint32_t pin = chip_pin(id);
    if (pin == NOT_WIRED) return 0;
    pin_use(id, PIN_DISCONNECT);
    int32_t value = converter_read(pin);
    return value < 0 ? ERROR_NOT_SUPPORTED : value;
}
