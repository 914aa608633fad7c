// <endian.h>, which MinGW lacks. Windows is little-endian.
#pragma once

#include <stdint.h>

#define LITTLE_ENDIAN 1234
#define BIG_ENDIAN 4321
#define BYTE_ORDER LITTLE_ENDIAN

#define htole16(number) ((uint16_t)(number))
#define htole32(number) ((uint32_t)(number))
#define htole64(number) ((uint64_t)(number))
#define htobe16 __builtin_bswap16
#define htobe32 __builtin_bswap32
#define htobe64 __builtin_bswap64
#define le16toh htole16
#define le32toh htole32
#define le64toh htole64
#define be32toh htobe32
#define be64toh htobe64
