// The micro:bit's sensors, for the drivers and for the emulator's models. Register names are their data sheets'.
#pragma once

// What a v1's converter reads on an LED column after 4 ms in the dark, and in bright light.
enum { LIGHT_DARK_READING = 338, LIGHT_BRIGHT_READING = 75 };

// The v2 and later v1 boards have an LSM303AGR, which answers as two parts. Its readings are little-endian.
enum {
    LSM303_A_ADDRESS = 0x19,
    LSM303_WHO_AM_I_A = 0x0f,
    LSM303_A_IDENTITY = 0x33,
    LSM303_CTRL_REG1_A = 0x20,
    LSM303_CTRL_REG3_A = 0x22,
    LSM303_CTRL_REG4_A = 0x23,
    LSM303_STATUS_REG_A = 0x27,
    LSM303_OUT_A = 0x28,
    LSM303_RANGE_SHIFT = 4,
    LSM303_AUTO_INCREMENT = 0x80,
    LSM303_M_ADDRESS = 0x1e,
    LSM303_WHO_AM_I_M = 0x4f,
    LSM303_M_IDENTITY = 0x40,
    LSM303_CFG_REG_A_M = 0x60,
    LSM303_CFG_REG_C_M = 0x62,
    LSM303_STATUS_REG_M = 0x67,
    LSM303_OUT_M = 0x68,
    LSM303_M_IDLE = 3,
    LSM303_NANOTESLA = 150,
};

// Earlier v1 boards have these two. Their readings are big-endian.
enum {
    MMA8653_ADDRESS = 0x1d,
    MMA8653_STATUS = 0x00,
    MMA8653_OUT = 0x01,
    MMA8653_WHO_AM_I = 0x0d,
    MMA8653_IDENTITY = 0x5a,
    MMA8653_XYZ_DATA_CFG = 0x0e,
    MMA8653_CTRL_REG1 = 0x2a,
    MMA8653_CTRL_REG4 = 0x2d,
    MAG3110_ADDRESS = 0x0e,
    MAG3110_DR_STATUS = 0x00,
    MAG3110_OUT = 0x01,
    MAG3110_WHO_AM_I = 0x07,
    MAG3110_IDENTITY = 0xc4,
    MAG3110_CTRL_REG1 = 0x10,
    MAG3110_CTRL_REG2 = 0x11,
    MAG3110_NANOTESLA = 100,
};

// The LSM303 needs this long after it gets power.
enum { SENSOR_BOOT_MILLIS = 7 };

// In each part's status register.
enum { SENSOR_DATA_READY = 8 };

// An accelerometer's full scale, 2^15, is 2 g shifted left by its range setting. MakeCode counts 1024 to the g.
enum { ACCELERATION_SHIFT = 4, ONE_G = 1024 };
