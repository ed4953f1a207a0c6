#include "base/encoding.h"

const char *sim_wide_encoding(const char *bytes, gsize len) {
  if (len < 4)
    return len == 2 && bytes[0] == '\xff' ? "UTF-16LE" : NULL;
  if (bytes[0] == 0 && bytes[1] == 0)
    return "UTF-32BE";
  if (bytes[0] == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)
    return "UTF-16BE";
  if (bytes[1] == 0 || memcmp(bytes, "\xff\xfe", 2) == 0)
    return bytes[2] == 0 && bytes[3] == 0 ? "UTF-32LE" : "UTF-16LE";
  return NULL;
}
