/* Commands and their replies, over a stream socket between two processes of one program. */
#pragma once

#include "fusefs/fs.h"

/* Sends a command and waits. If the server is gone the reply is ECONNABORTED. */
FusefsReply fusefs_channel_call(int fd, const FusefsCommand *command);

typedef FusefsReply (*FusefsChannelFunc)(const FusefsCommand *command, gpointer data);

/* Reads one command and sends what `func` replies. Returns FALSE once the other end is gone. */
gboolean fusefs_channel_answer(int fd, FusefsChannelFunc func, gpointer data);
