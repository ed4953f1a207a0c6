/* The part of libcurl that real runs use, loaded at the first call.
 *
 * libcurl brings some thirty libraries with it, and loading them takes longer than all the rest of
 * a model run. With these definitions in the program, the linker has no need of it. */
#define CURL_DISABLE_TYPECHECK

#include <curl/curl.h>
#include <dlfcn.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/console.h"

/* The header wraps these in macros that count their arguments. */
#undef curl_easy_getinfo
#undef curl_easy_setopt
#undef curl_multi_setopt

static void *find(const char *name) {
  void *library = dlopen("libcurl.so.4", RTLD_LAZY);
  void *function = library != NULL ? dlsym(library, name) : NULL;
  if (function == NULL) {
    cli_notice("real binaries need libcurl: %s", dlerror());
    _exit(CLI_EXIT_MACHINE);
  }
  return function;
}

#define LOADED(function) ((__typeof__(&function))find(#function))

/* Passes on an option's one argument, whose type the option's number tells. */
#define FORWARD_OPTION(function, handle, option, args)                                             \
  ((int)(option) < CURLOPTTYPE_OBJECTPOINT ? LOADED(function)(handle, option, va_arg(args, long))  \
   : (int)(option) >= CURLOPTTYPE_OFF_T && (int)(option) < CURLOPTTYPE_BLOB                        \
       ? LOADED(function)(handle, option, va_arg(args, curl_off_t))                                \
       : LOADED(function)(handle, option, va_arg(args, void *)))

CURLcode curl_global_init(long flags) {
  return LOADED(curl_global_init)(flags);
}

void curl_global_cleanup(void) {
  LOADED(curl_global_cleanup)();
}

CURL *curl_easy_init(void) {
  return LOADED(curl_easy_init)();
}

void curl_easy_cleanup(CURL *curl) {
  LOADED(curl_easy_cleanup)(curl);
}

const char *curl_easy_strerror(CURLcode code) {
  return LOADED(curl_easy_strerror)(code);
}

CURLcode curl_easy_setopt(CURL *curl, CURLoption option, ...) {
  va_list args;
  va_start(args, option);
  CURLcode code = FORWARD_OPTION(curl_easy_setopt, curl, option, args);
  va_end(args);
  return code;
}

CURLcode curl_easy_getinfo(CURL *curl, CURLINFO info, ...) {
  va_list args;
  va_start(args, info);
  CURLcode code = LOADED(curl_easy_getinfo)(curl, info, va_arg(args, void *));
  va_end(args);
  return code;
}

CURLM *curl_multi_init(void) {
  return LOADED(curl_multi_init)();
}

CURLMcode curl_multi_cleanup(CURLM *multi_handle) {
  return LOADED(curl_multi_cleanup)(multi_handle);
}

CURLMcode curl_multi_setopt(CURLM *multi_handle, CURLMoption option, ...) {
  va_list args;
  va_start(args, option);
  CURLMcode code = FORWARD_OPTION(curl_multi_setopt, multi_handle, option, args);
  va_end(args);
  return code;
}

CURLMcode curl_multi_add_handle(CURLM *multi_handle, CURL *curl_handle) {
  return LOADED(curl_multi_add_handle)(multi_handle, curl_handle);
}

CURLMcode curl_multi_remove_handle(CURLM *multi_handle, CURL *curl_handle) {
  return LOADED(curl_multi_remove_handle)(multi_handle, curl_handle);
}

CURLMsg *curl_multi_info_read(CURLM *multi_handle, int *msgs_in_queue) {
  return LOADED(curl_multi_info_read)(multi_handle, msgs_in_queue);
}

CURLMcode curl_multi_socket_action(CURLM *multi_handle, curl_socket_t s, int ev_bitmask,
                                   int *running_handles) {
  return LOADED(curl_multi_socket_action)(multi_handle, s, ev_bitmask, running_handles);
}
