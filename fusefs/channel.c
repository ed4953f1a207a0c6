#include "fusefs/channel.h"

#include <errno.h>
#include <sys/socket.h>

/* Each is followed by its strings. A size counts the NUL, and is 0 for NULL. */
typedef struct {
  FusefsCommand command;
  gsize path_size;
  gsize data_size;
} CommandHeader;

typedef struct {
  FusefsReply reply;
  gsize data_size;
} ReplyHeader;

static gsize size_of(const char *text) {
  return text != NULL ? strlen(text) + 1 : 0;
}

/* In one call where it can, since each wakes the other process. */
static gboolean send_all(int fd, struct iovec *parts, gsize n_parts) {
  struct msghdr message = {.msg_iov = parts, .msg_iovlen = n_parts};
  while (message.msg_iovlen > 0) {
    ssize_t sent = TEMP_FAILURE_RETRY(sendmsg(fd, &message, MSG_NOSIGNAL));
    if (sent < 0)
      return FALSE;
    gsize done = (gsize)sent;
    for (; message.msg_iovlen > 0 && done >= message.msg_iov->iov_len; message.msg_iovlen--)
      done -= message.msg_iov++->iov_len;
    if (done > 0) {
      message.msg_iov->iov_base = (char *)message.msg_iov->iov_base + done;
      message.msg_iov->iov_len -= done;
    }
  }
  return TRUE;
}

static gboolean receive_all(int fd, gpointer data, gsize size) {
  for (char *next = data; size > 0;) {
    ssize_t received = TEMP_FAILURE_RETRY(recv(fd, next, size, 0));
    if (received <= 0)
      return FALSE;
    next += received;
    size -= (gsize)received;
  }
  return TRUE;
}

static gboolean receive_text(int fd, gsize size, char **out_text) {
  *out_text = g_malloc(size);
  return receive_all(fd, *out_text, size);
}

FusefsReply fusefs_channel_call(int fd, const FusefsCommand *command) {
  CommandHeader question = {*command, size_of(command->path), size_of(command->data)};
  ReplyHeader answer;
  g_autofree char *data = NULL;
  struct iovec parts[] = {{&question, sizeof question},
                          {(char *)command->path, question.path_size},
                          {(char *)command->data, question.data_size}};
  if (!send_all(fd, parts, G_N_ELEMENTS(parts)) || !receive_all(fd, &answer, sizeof answer) ||
      !receive_text(fd, answer.data_size, &data))
    return (FusefsReply){.errnum = ECONNABORTED};
  answer.reply.data = g_steal_pointer(&data);
  return answer.reply;
}

gboolean fusefs_channel_answer(int fd, FusefsChannelFunc func, gpointer data) {
  CommandHeader question;
  g_autofree char *path = NULL;
  g_autofree char *text = NULL;
  if (!receive_all(fd, &question, sizeof question) ||
      !receive_text(fd, question.path_size, &path) || !receive_text(fd, question.data_size, &text))
    return FALSE;
  question.command.path = path;
  question.command.data = text;
  ReplyHeader answer = {func(&question.command, data)};
  g_autofree char *reply_text = answer.reply.data;
  answer.data_size = size_of(reply_text);
  struct iovec parts[] = {{&answer, sizeof answer}, {reply_text, answer.data_size}};
  return send_all(fd, parts, G_N_ELEMENTS(parts));
}
