// The DAL's store of small values, which outlast a reset.
#pragma once

#include "thumbc/drivers.h"
#include "thumbc/managed.h"

struct KeyValuePair {
    uint8_t key[16], value[32];
};

struct MicroBitStorage {
    int put(const ManagedString &key, const uint8_t *bytes, int size) {
        if (key.length() >= (int)sizeof(KeyValuePair::key) || (unsigned)size > sizeof(KeyValuePair::value))
            return MICROBIT_INVALID_PARAMETER;
        return thumbc::extension_store(key.toCharArray(), bytes, size) ? MICROBIT_OK : MICROBIT_NO_RESOURCES;
    }

    // The caller deletes it. Null if there is none.
    KeyValuePair *get(const ManagedString &key) {
        KeyValuePair pair = {};
        if (thumbc::extension_load(key.toCharArray(), pair.value, sizeof pair.value) < 0) return nullptr;
        memcpy(pair.key, key.toCharArray(), key.length());
        return new KeyValuePair(pair);
    }

    int remove(const ManagedString &key) {
        return thumbc::extension_forget(key.toCharArray()) ? MICROBIT_OK : MICROBIT_NO_DATA;
    }
    int size() { return thumbc::extension_stored_count(); }
};
