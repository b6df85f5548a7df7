// The v2's interface chip, which has the USB port, the power LED and the data log's flash.
#pragma once

#include "runtime/makecode/microbit/interface_protocol.h"
#include "runtime/makecode/microbit/microbit.h"

// Set by a fiber that lets others run between its request and the reply.
extern bool interface_is_busy;

// Returns false if the chip did not take the request.
bool interface_send(uint32_t address, const uint8_t *request, int32_t size);

// Returns false if no reply is ready. A reply has at least two bytes.
bool interface_receive(uint32_t address, uint8_t *reply, int32_t size);

// Sets a property of one byte, and waits for the reply without letting other fibers run.
void interface_set(uint8_t property, uint8_t value);
