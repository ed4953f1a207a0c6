/* gRPC's own encodings inside HTTP/2: length-prefixed messages, and two headers. No I/O. */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "base/units.h"
#include "csi/csi.h"

/* The largest request that is accepted, which is gRPC's usual limit. */
#define GRPC_MAX_MESSAGE_BYTES (4 * SIM_MIB)

/* No compression, which is the only grpc-encoding that is accepted. */
#define GRPC_IDENTITY_ENCODING "identity"

/* How a call ends. `message` is static. */
typedef struct {
  SimCode code;
  const char *message;
} GrpcStatus;

/* Adds `chunk` to the request `body` received so far. Fails as soon as the body cannot become one
 * acceptable message, so that an oversized one is never buffered. `encoding` is the request's
 * grpc-encoding, or NULL. */
GrpcStatus grpc_frame_receive(GByteArray *body, const guint8 *chunk, gsize size,
                              const char *encoding);

/* Decodes a complete body. Free the message with protobuf_c_message_free_unpacked(). */
GrpcStatus grpc_frame_unpack(const GByteArray *body, const ProtobufCMessageDescriptor *type,
                             ProtobufCMessage **out);

/* Appends `message`, with its prefix, to `body`. */
void grpc_frame_pack(GByteArray *body, const ProtobufCMessage *message);

/* The same two for a message that stays encoded. The first gives NULL if the body is cut short. */
GBytes *grpc_frame_contents(const GByteArray *body);
void grpc_frame_append(GByteArray *body, GBytes *message);

/* Reads a grpc-timeout header, such as "120S". */
gboolean grpc_timeout_parse(const char *text, SimDuration *out);

/* Returns a new string of `text` as a grpc-message header carries it. */
char *grpc_message_escape(const char *text);

/* The reverse, as valid UTF-8. A header that is badly escaped is kept as it is. */
char *grpc_message_unescape(const char *value);
