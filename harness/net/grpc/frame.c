#include "net/grpc/frame.h"

enum {
  PREFIX_BYTES = 5, /* A "compressed" flag, then the length in network order. */
  MAX_TIMEOUT_DIGITS = 8,
};

static gsize announced_length(const GByteArray *body) {
  guint32 length = 0;
  memcpy(&length, body->data + 1, sizeof length);
  return GUINT32_FROM_BE(length);
}

GrpcStatus grpc_frame_receive(GByteArray *body, const guint8 *chunk, gsize size,
                              const char *encoding) {
  g_byte_array_append(body, chunk, (guint)size);
  if (body->len < PREFIX_BYTES)
    return (GrpcStatus){SIM_CODE_OK};
  if (body->data[0] > 1)
    return (GrpcStatus){SIM_CODE_INTERNAL, "the compressed flag is neither 0 nor 1"};
  if (body->data[0] == 1 && (encoding == NULL || g_str_equal(encoding, GRPC_IDENTITY_ENCODING)))
    return (GrpcStatus){SIM_CODE_INTERNAL, "the compressed flag is set without a grpc-encoding"};
  if (body->data[0] == 1)
    return (GrpcStatus){SIM_CODE_UNIMPLEMENTED, "compressed messages are not supported"};
  if (announced_length(body) > GRPC_MAX_MESSAGE_BYTES)
    return (GrpcStatus){SIM_CODE_RESOURCE_EXHAUSTED, "the request is larger than 4 MiB"};
  if (body->len > PREFIX_BYTES + announced_length(body))
    return (GrpcStatus){SIM_CODE_UNIMPLEMENTED, "this method takes only one request"};
  return (GrpcStatus){SIM_CODE_OK};
}

static gboolean is_complete(const GByteArray *body) {
  return body->len >= PREFIX_BYTES && body->len == PREFIX_BYTES + announced_length(body);
}

GrpcStatus grpc_frame_unpack(const GByteArray *body, const ProtobufCMessageDescriptor *type,
                             ProtobufCMessage **out) {
  if (!is_complete(body))
    return (GrpcStatus){SIM_CODE_INTERNAL, "the request is cut short"};
  *out = protobuf_c_message_unpack(type, NULL, announced_length(body), body->data + PREFIX_BYTES);
  if (*out == NULL)
    return (GrpcStatus){SIM_CODE_INTERNAL, "the request cannot be decoded"};
  return (GrpcStatus){SIM_CODE_OK};
}

static void append_prefix(GByteArray *body, gsize length) {
  guint8 prefix[PREFIX_BYTES] = {0};
  guint32 on_wire = GUINT32_TO_BE((guint32)length);
  memcpy(prefix + 1, &on_wire, sizeof on_wire);
  g_byte_array_append(body, prefix, sizeof prefix);
}

void grpc_frame_pack(GByteArray *body, const ProtobufCMessage *message) {
  guint length = (guint)protobuf_c_message_get_packed_size(message);
  append_prefix(body, length);
  g_byte_array_set_size(body, body->len + length);
  protobuf_c_message_pack(message, body->data + body->len - length);
}

GBytes *grpc_frame_contents(const GByteArray *body) {
  return is_complete(body) ? g_bytes_new(body->data + PREFIX_BYTES, announced_length(body)) : NULL;
}

void grpc_frame_append(GByteArray *body, GBytes *message) {
  gsize length = g_bytes_get_size(message);
  append_prefix(body, length);
  if (length > 0)
    g_byte_array_append(body, g_bytes_get_data(message, NULL), (guint)length);
}

gboolean grpc_timeout_parse(const char *text, SimDuration *out) {
  static const char units[] = "HMSmun";
  static const SimDuration factors[] = {SIM_HOUR, SIM_MINUTE, SIM_SECOND, SIM_MILLISECOND, 1, 1};

  gsize digits = strspn(text, "0123456789");
  if (digits == 0 || digits > MAX_TIMEOUT_DIGITS || strlen(text) != digits + 1)
    return FALSE;
  const char *unit = strchr(units, text[digits]);
  if (unit == NULL)
    return FALSE;

  SimDuration value = g_ascii_strtoll(text, NULL, 10) * factors[unit - units];
  *out = *unit == 'n' ? value / 1000 : value;
  return TRUE;
}

char *grpc_message_escape(const char *text) {
  g_autofree char *escaped = g_uri_escape_string(text, " !\"#$&'()*+,/:;<=>?@[\\]^`{|}", FALSE);
  /* HTTP/2 forbids a space at either end of a header's value. */
  GString *value = g_string_new(NULL);
  for (const char *next = escaped; *next != '\0'; next++)
    if (*next == ' ' && (next == escaped || next[1] == '\0'))
      g_string_append(value, "%20");
    else
      g_string_append_c(value, *next);
  return g_string_free(value, FALSE);
}

char *grpc_message_unescape(const char *value) {
  g_autofree char *text = g_uri_unescape_string(value, NULL);
  return g_utf8_make_valid(text != NULL ? text : value, -1);
}
