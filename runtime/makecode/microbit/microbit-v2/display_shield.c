// The display-shield extension's natives, on Arcade's screen driver. Its picture is the whole panel, and a program runs
// on without a shield.
#include "runtime/makecode/arcade/buttons.h"
#include "runtime/makecode/arcade/panel.h"
#include "runtime/makecode/arcade/screen.h"
#include "runtime/makecode/arcade/shield.h"
#include "runtime/makecode/microbit/microbit.h"

// The panel is started only once, so a shield that is plugged in later does not count.
bool shield_is_present(void) {
    static bool has_looked, is_present;
    allow_power_off();
    if (!has_looked) {
        panel_claim();
        has_looked = true;
        is_present = read_shift_register(SHIELD_BITS) != 0;
    }
    return is_present;
}

int32_t shield_width(void) { return SCREEN_WIDTH; }
int32_t shield_height(void) { return PANEL_HEIGHT; }

void shield_update(Value image) {
    if (shield_is_present() && has_class(image, CLASS_IMAGE)) screen_update_panel(image);
}
