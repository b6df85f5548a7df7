// Finds out which motion sensors the board has, and reads them.
#include "runtime/makecode/microbit/motion.h"

#include "runtime/makecode/microbit/i2c.h"
#include "runtime/makecode/microbit/sensors.h"
#include "runtime/makecode/microbit/whole_math.h"

enum { SAMPLE_MILLIS = 10, SEARCH_MILLIS = 50, FIRST_SAMPLE_MILLIS = 200, WIDEST_RANGE = 2 };

typedef struct Setting {
    uint8_t address, value;
} Setting;

typedef struct SensorKind {
    uint8_t address, status, output;
    Setting identity;
    Setting start[2];
    uint8_t range_register, range_shift;
    bool is_big_endian;
    int8_t axes[AXIS_COUNT];  // for each of MakeCode's: the part's, counted from 1, negative if it points the other way
    uint8_t nanotesla;
} SensorKind;

// A v2 has the first of each kind.
static const SensorKind accelerometers[] = {
    {LSM303_A_ADDRESS,
     LSM303_STATUS_REG_A,
     LSM303_OUT_A | LSM303_AUTO_INCREMENT,
     {LSM303_WHO_AM_I_A, LSM303_A_IDENTITY},
     {{LSM303_CTRL_REG1_A, 0x07}, {LSM303_CTRL_REG1_A, 0x57}},  // stopped, then 100 Hz
     LSM303_CTRL_REG4_A,
     LSM303_RANGE_SHIFT,
     .axes = {1, -2, 3}},
    {MMA8653_ADDRESS,
     MMA8653_STATUS,
     MMA8653_OUT,
     {MMA8653_WHO_AM_I, MMA8653_IDENTITY},
     {{MMA8653_CTRL_REG1, 0x00}, {MMA8653_CTRL_REG1, 0x19}},  // stopped, then 100 Hz
     MMA8653_XYZ_DATA_CFG,
     .is_big_endian = true,
     .axes = {-1, -2, 3}},
};

static const SensorKind magnetometers[] = {
    {LSM303_M_ADDRESS,
     LSM303_STATUS_REG_M,
     LSM303_OUT_M | LSM303_AUTO_INCREMENT,
     {LSM303_WHO_AM_I_M, LSM303_M_IDENTITY},
     {{LSM303_CFG_REG_C_M, 0x10}, {LSM303_CFG_REG_A_M, 0x88}},  // whole readings; compensated, at 50 Hz
     .axes = {1, -2, 3},
     .nanotesla = LSM303_NANOTESLA},
    {MAG3110_ADDRESS,
     MAG3110_DR_STATUS,
     MAG3110_OUT,
     {MAG3110_WHO_AM_I, MAG3110_IDENTITY},
     {{MAG3110_CTRL_REG2, 0xa0}, {MAG3110_CTRL_REG1, 0x21}},  // raw, with automatic resets; at 40 Hz
     .is_big_endian = true,
     .axes = {-1, -2, -3},
     .nanotesla = MAG3110_NANOTESLA},
};

typedef struct Sensor {
    const SensorKind *kind;
    uint8_t range;
    uint32_t sampled_at;
    Vector sample;
} Sensor;

static Sensor accelerometer, magnetometer;

static bool read_registers(const SensorKind *kind, uint8_t first, uint8_t *bytes, int32_t size) {
    return i2c_write(I2C_SENSORS, kind->address, &first, 1, true) && i2c_read(I2C_SENSORS, kind->address, bytes, size);
}

static uint8_t read_register(const SensorKind *kind, uint8_t address) {
    uint8_t value = 0;
    read_registers(kind, address, &value, 1);
    return value;
}

static void write_register(const SensorKind *kind, Setting setting) {
    i2c_write(I2C_SENSORS, kind->address, &setting.address, sizeof setting, false);
}

static void sample(Sensor *sensor) {
    const SensorKind *kind = sensor->kind;
    uint8_t bytes[2 * AXIS_COUNT];
    sensor->sampled_at = board_millis();
    if (!read_registers(kind, kind->output, bytes, sizeof bytes)) return;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int8_t source = kind->axes[axis];
        const uint8_t *pair = bytes + 2 * (source < 0 ? -source : source) - 2;
        int32_t value = (int16_t)(pair[!kind->is_big_endian] << 8 | pair[kind->is_big_endian]);
        value = kind->nanotesla ? value * kind->nanotesla : value * (1 << sensor->range) / (1 << ACCELERATION_SHIFT);
        sensor->sample.axes[axis] = source < 0 ? -value : value;
    }
}

// An accelerometer's range can be set only while it is stopped.
static void configure(Sensor *sensor) {
    const SensorKind *kind = sensor->kind;
    write_register(kind, kind->start[0]);
    if (kind->range_register) write_register(kind, (Setting){kind->range_register, sensor->range << kind->range_shift});
    write_register(kind, kind->start[1]);
    for (uint32_t start = board_millis(); board_millis() - start < FIRST_SAMPLE_MILLIS;)
        if (read_register(kind, kind->status) & SENSOR_DATA_READY) break;
    sample(sensor);
}

void motion_set_asleep(bool is_asleep) {
    if (accelerometer.kind) write_register(accelerometer.kind, accelerometer.kind->start[!is_asleep]);
    if (magnetometer.kind)
        write_register(magnetometer.kind,
                       is_asleep ? (Setting){LSM303_CFG_REG_A_M, LSM303_M_IDLE} : magnetometer.kind->start[1]);
}

// NULL if none answers. On batteries the sensor may still be starting, so one silence decides nothing.
static const SensorKind *find_kind(const SensorKind *kinds) {
    while (board_millis() < SENSOR_BOOT_MILLIS) continue;
    for (uint32_t start = board_millis(); board_millis() - start < SEARCH_MILLIS;)
        for (const SensorKind *kind = kinds; kind < kinds + (IS_V2 ? 1 : 2); kind++)
            if (read_register(kind, kind->identity.address) == kind->identity.value) return kind;
    return NULL;
}

static Vector read_sensor(Sensor *sensor, const SensorKind *kinds, int32_t panic_code) {
    if (!sensor->kind) {
        sensor->kind = find_kind(kinds);
        if (!sensor->kind) panic_with_code(panic_code);
        configure(sensor);
    }
    if (board_millis() - sensor->sampled_at >= SAMPLE_MILLIS) sample(sensor);
    return sensor->sample;
}

Vector motion_read_acceleration(void) {
    return read_sensor(&accelerometer, accelerometers, PANIC_CODE_NO_ACCELEROMETER);
}
Vector motion_read_field(void) { return read_sensor(&magnetometer, magnetometers, PANIC_CODE_NO_COMPASS); }

void motion_set_range(int32_t range) {
    accelerometer.range = range <= 2 ? 0 : range <= 4 ? 1 : WIDEST_RANGE;
    if (accelerometer.kind) configure(&accelerometer);
}

void motion_require_range(int32_t range) {
    if (range > 2 << accelerometer.range) motion_set_range(range);
}

int32_t vector_dimension(Vector vector, int32_t dimension) {
    if ((uint32_t)dimension < AXIS_COUNT) return vector.axes[dimension];
    uint64_t square = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) square += (int64_t)vector.axes[axis] * vector.axes[axis];
    return (int32_t)whole_root(square);
}

int32_t motion_acceleration(int32_t dimension) { return vector_dimension(motion_read_acceleration(), dimension); }

// Pitch goes past 90 degrees when the display faces down.
int32_t motion_rotation(int32_t is_roll) {
    Vector pull = motion_read_acceleration();
    int32_t x = pull.axes[AXIS_X], y = pull.axes[AXIS_Y], z = pull.axes[AXIS_Z];
    if (is_roll) return whole_angle(x, -z);
    int32_t across = (int32_t)whole_root(x * x + z * z);
    return whole_angle(y, z > 0 ? -across : across);
}
