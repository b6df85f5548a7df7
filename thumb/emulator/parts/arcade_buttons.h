// Arcade's buttons, as scripts name them and --play's keys press them.
#pragma once

#include "runtime/makecode/arcade/config_keys.h"
#include "thumb/emulator/core/device.h"

// In the order of their bits in a shield's shift register, from the lowest. On an add-on they leave the micro:bit's own
// buttons their names and keys.
static const struct {
    ConfigKey key;
    const char *name, *keys, *add_on_name, *add_on_keys;
} arcade_buttons[] = {
    {CONFIG_BUTTON_LEFT, "left", KEY_LEFT "a", "left", KEY_LEFT},
    {CONFIG_BUTTON_UP, "up", KEY_UP "w", "up", KEY_UP},
    {CONFIG_BUTTON_DOWN, "down", KEY_DOWN "s", "down", KEY_DOWN},
    {CONFIG_BUTTON_RIGHT, "right", KEY_RIGHT "d", "right", KEY_RIGHT},
    {CONFIG_BUTTON_A, "A", " z", "shield-A", "z"},
    {CONFIG_BUTTON_B, "B", "x\r\n", "shield-B", "x\r\n"},
    {CONFIG_BUTTON_MENU, "menu", "m", "menu", "m"},
};
