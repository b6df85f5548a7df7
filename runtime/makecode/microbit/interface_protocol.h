// How a v2 talks to its interface chip over I2C, for the drivers and for the emulator's model. The names are DAPLink's.
//
// A request is one write. The chip pulls the sensors' interrupt line low when its reply can be read.
#pragma once

enum { INTERFACE_ADDRESS = 0x70, STORAGE_ADDRESS = 0x72 };

// At INTERFACE_ADDRESS: a command, a property, the size of its value, and the value.
enum {
    INTERFACE_NOP = 0x00,
    INTERFACE_READ = 0x10,
    INTERFACE_READ_REPLY = 0x11,
    INTERFACE_WRITE = 0x12,
    INTERFACE_WRITE_REPLY = 0x13,
    INTERFACE_ERROR = 0x20,
};
enum {
    PROPERTY_BOARD_VERSION = 1,
    PROPERTY_PROTOCOL_VERSION = 2,
    PROPERTY_DAPLINK_VERSION = 3,
    PROPERTY_POWER_MODE = 7,
    PROPERTY_LED_WHILE_ASLEEP = 8,
    PROPERTY_USER_EVENT = 9,
};
enum { INTERFACE_UNKNOWN_PROPERTY = 0x34, INTERFACE_BUSY = 0x39 };  // these follow INTERFACE_ERROR
enum { POWER_MODE_DOWN = 8, USER_EVENT_LONG_PRESS = 3 };

// At STORAGE_ADDRESS: the part of the chip's flash that it shows as a file on the USB drive. Numbers are big-endian.
// A reply starts with the request's command.
enum {
    STORAGE_FILE_NAME = 1,  // these three are read if no value follows, and otherwise set
    STORAGE_FILE_SIZE = 2,
    STORAGE_FILE_VISIBLE = 3,
    STORAGE_SAVE_SETTINGS = 4,
    STORAGE_SECTOR_COUNT = 6,
    STORAGE_SECTOR_SIZE = 7,
    STORAGE_REMOUNT = 8,
    STORAGE_READ = 10,  // these two have a 24-bit address and a 32-bit size, each a multiple of 4
    STORAGE_WRITE = 11,
    STORAGE_ERASE = 12,  // the addresses of the first sector and the last
};
enum { STORAGE_HEADER_BYTES = 8, STORAGE_NAME_BYTES = 11, STORAGE_BYTES = 124 * 1024 };
