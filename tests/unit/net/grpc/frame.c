#include "net/grpc/frame.h"

#include <criterion/criterion.h>

#include "plugin/services/csi.pb-c.h"

static SimCode receive(const char *bytes, gsize size) {
  g_autoptr(GByteArray) body = g_byte_array_new();
  return grpc_frame_receive(body, (const guint8 *)bytes, size, NULL).code;
}

Test(frame, a_message_survives_arriving_byte_by_byte) {
  Csi__NodeInfo info = CSI__NODE_INFO__INIT;
  info.node_id = (char *)"n1";
  g_autoptr(GByteArray) sent = g_byte_array_new();
  grpc_frame_pack(sent, &info.base);
  cr_assert_eq(sent->len, 9);
  cr_assert_arr_eq(sent->data, "\0\0\0\0\4\x0a\2n1", 9);

  g_autoptr(GByteArray) body = g_byte_array_new();
  ProtobufCMessage *message = NULL;
  for (guint i = 0; i < sent->len; i++) {
    cr_assert_eq(grpc_frame_unpack(body, info.base.descriptor, &message).code, SIM_CODE_INTERNAL);
    cr_assert_eq(grpc_frame_receive(body, sent->data + i, 1, NULL).code, SIM_CODE_OK);
  }
  cr_assert_eq(grpc_frame_unpack(body, info.base.descriptor, &message).code, SIM_CODE_OK);
  cr_assert_str_eq(((Csi__NodeInfo *)message)->node_id, "n1");
  protobuf_c_message_free_unpacked(message, NULL);
}

Test(frame, the_prefix_alone_decides_what_is_refused) {
  cr_assert_eq(receive("\0\0\x40\0\0", 5), SIM_CODE_OK);
  cr_assert_eq(receive("\0\0\x40\0\1", 5), SIM_CODE_RESOURCE_EXHAUSTED);
  cr_assert_eq(receive("\0\xff\xff\xff\xff", 5), SIM_CODE_RESOURCE_EXHAUSTED);
  cr_assert_eq(receive("\1\0\0\0\0", 5), SIM_CODE_INTERNAL);
  cr_assert_eq(receive("\2\0\0\0\0", 5), SIM_CODE_INTERNAL);
  cr_assert_eq(receive("\0\0\0\0\0\0", 6), SIM_CODE_UNIMPLEMENTED);
}

Test(frame, timeouts) {
  const struct {
    const char *text;
    SimDuration value;
  } good[] = {{"2H", 2 * SIM_HOUR},
              {"3M", 3 * SIM_MINUTE},
              {"120S", 2 * SIM_MINUTE},
              {"5m", 5 * SIM_MILLISECOND},
              {"7u", 7},
              {"2500n", 2},
              {"99999999H", 99999999 * SIM_HOUR}};
  SimDuration value = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(good); i++) {
    cr_assert(grpc_timeout_parse(good[i].text, &value), "%s", good[i].text);
    cr_assert_eq(value, good[i].value, "%s", good[i].text);
  }
  const char *bad[] = {"", "S", "12", "1s", "-1S", "1SS", "123456789S"};
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
    cr_assert_not(grpc_timeout_parse(bad[i], &value), "%s", bad[i]);
}

Test(frame, a_status_message_is_printable_ascii) {
  g_autofree char *escaped = grpc_message_escape("a/b: 100% \"é\"\n");
  cr_assert_str_eq(escaped, "a/b: 100%25 \"%C3%A9\"%0A");
}

Test(frame, a_status_message_has_no_space_at_either_end) {
  const char *const cases[][2] = {{" a b ", "%20a b%20"}, {" ", "%20"}, {"a  ", "a %20"}, {"", ""}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *escaped = grpc_message_escape(cases[i][0]);
    cr_assert_str_eq(escaped, cases[i][1]);
  }
}
