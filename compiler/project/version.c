// Parses and orders semantic versions (semver.org, section 11).
#include "compiler/project/version.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Version {
    unsigned long long numbers[3];
    const char *prerelease;  // what follows the numbers: "", "-beta.1" or "+build"
} Version;

static bool parse_version(const char *text, Version *version) {
    text += *text == 'v' || *text == 'V';
    for (int i = 0; i < COUNT(version->numbers); i++) {
        if ((i && *text++ != '.') || !isdigit((uint8_t)*text)) return false;
        char *end;
        version->numbers[i] = strtoull(text, &end, 10);
        text = end;
    }
    version->prerelease = text;
    return !*text || *text == '-' || *text == '+';
}

bool is_version(const char *text) { return parse_version(text, &(Version){0}); }

static int compare_numbers(unsigned long long left, unsigned long long right) {
    return (left > right) - (left < right);
}

// Numbers come before words.
static int compare_identifiers(const char *left, const char *right) {
    size_t left_length = strcspn(left, ".+"), right_length = strcspn(right, ".+");
    bool left_is_number = strspn(left, "0123456789") == left_length;
    bool right_is_number = strspn(right, "0123456789") == right_length;
    if (left_is_number && right_is_number) return compare_numbers(strtoull(left, NULL, 10), strtoull(right, NULL, 10));
    if (left_is_number != right_is_number) return right_is_number - left_is_number;
    int order = strncmp(left, right, MIN(left_length, right_length));
    return order ? order : compare_numbers(left_length, right_length);
}

// A release comes after its prereleases.
static int compare_prereleases(const char *left, const char *right) {
    if (*left != '-' || *right != '-') return (*right == '-') - (*left == '-');
    do {
        int order = compare_identifiers(++left, ++right);
        if (order) return order;
        left += strcspn(left, ".+");
        right += strcspn(right, ".+");
    } while (*left == '.' && *right == '.');
    return (*left == '.') - (*right == '.');
}

int compare_versions(const char *left, const char *right) {
    Version a, b;
    bool has_left = parse_version(left, &a), has_right = parse_version(right, &b);
    if (!has_left && !has_right) return strcmp(left, right);
    if (!has_left || !has_right) return has_right - has_left;
    for (int i = 0; i < COUNT(a.numbers); i++)
        if (a.numbers[i] != b.numbers[i]) return compare_numbers(a.numbers[i], b.numbers[i]);
    return compare_prereleases(a.prerelease, b.prerelease);
}
