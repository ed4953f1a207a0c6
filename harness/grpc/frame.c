#include "grpc/frame.h"

enum {
  PREFIX_BYTES = 5, /* A "compressed" flag, then the length in network order. */
  MAX_TIMEOUT_DIGITS = 8,
};

static gsize announced_length(const GByteArray *body) {
  guint32 length = 0;
  memcpy(&length, body->data + 1, sizeof length);
  return GUINT32_FROM_BE(length);
}

GrpcStatus grpc_frame_receive(GByteArray *body, const guint8 *chunk, gsize size) {
  g_byte_array_append(body, chunk, (guint)size);
  if (body->len < PREFIX_BYTES)
    return (GrpcStatus){SIM_CODE_OK};
  if (body->data[0] != 0)
    return (GrpcStatus){SIM_CODE_UNIMPLEMENTED, "compressed messages are not supported"};
  if (announced_length(body) > GRPC_MAX_MESSAGE_BYTES)
    return (GrpcStatus){SIM_CODE_RESOURCE_EXHAUSTED, "the request is larger than 4 MiB"};
  if (body->len > PREFIX_BYTES + announced_length(body))
    return (GrpcStatus){SIM_CODE_UNIMPLEMENTED, "this method takes only one request"};
  return (GrpcStatus){SIM_CODE_OK};
}

GrpcStatus grpc_frame_unpack(const GByteArray *body, const ProtobufCMessageDescriptor *type,
                             ProtobufCMessage **out) {
  if (body->len < PREFIX_BYTES || body->len != PREFIX_BYTES + announced_length(body))
    return (GrpcStatus){SIM_CODE_INTERNAL, "the request is cut short"};
  *out = protobuf_c_message_unpack(type, NULL, announced_length(body), body->data + PREFIX_BYTES);
  if (*out == NULL)
    return (GrpcStatus){SIM_CODE_INTERNAL, "the request cannot be decoded"};
  return (GrpcStatus){SIM_CODE_OK};
}

void grpc_frame_pack(GByteArray *body, const ProtobufCMessage *message) {
  guint length = (guint)protobuf_c_message_get_packed_size(message);
  guint32 on_wire = GUINT32_TO_BE(length);
  guint start = body->len;
  g_byte_array_set_size(body, start + PREFIX_BYTES + length);
  body->data[start] = 0;
  memcpy(body->data + start + 1, &on_wire, sizeof on_wire);
  protobuf_c_message_pack(message, body->data + start + PREFIX_BYTES);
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
  return g_uri_escape_string(text, " !\"#$&'()*+,/:;<=>?@[\\]^`{|}", FALSE);
}
