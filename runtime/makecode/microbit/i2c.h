// The I2C buses. On the v1 the sensors' and the edge connector's are one and the same.
#pragma once

#include "runtime/makecode/microbit/microbit.h"

// The chip's pin for the clock, plus 256 times that for the data.
typedef uint32_t I2cBus;
#define I2C_SENSORS ((I2cBus)(WIRING.sensor_clock | WIRING.sensor_data << 8))
#define I2C_EDGE ((I2cBus)(WIRING.edge[EDGE_SCL] | WIRING.edge[EDGE_SDA] << 8))

// Each returns false if the part did not answer. A write that holds the bus is followed by a repeated start.
bool i2c_write(I2cBus bus, uint32_t address, const uint8_t *bytes, int32_t size, bool holds_bus);
bool i2c_read(I2cBus bus, uint32_t address, uint8_t *bytes, int32_t size);
