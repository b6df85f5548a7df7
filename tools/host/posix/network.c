// Downloads through libcurl.
//
// Loading libcurl and all that it needs takes half as long as compiling a small program, so that waits until the first
// download.
#include "tools/host/network.h"

#include <curl/curl.h>
#include <dlfcn.h>

#include "compiler/support/encoding.h"
#include "compiler/support/guard.h"
#include "thumb/library/thumbc.h"

enum { CONNECT_SECONDS = 20, STALL_SECONDS = 60, MOST_REDIRECTIONS = 10 };

#define CURL_CALL(library, name) ((__typeof__(&(name)))dlsym(library, #name))

static size_t receive(char *bytes, size_t size, size_t count, void *context) {
    Text *body = context;
    if (body->length + size * count > (size_t)MAX_FILE_MEGABYTES << 20) return 0;
    text_append(body, bytes, size * count);
    return size * count;
}

static int advance(void *context, curl_off_t total, curl_off_t received, curl_off_t to_send, curl_off_t sent) {
    (void)to_send, (void)sent;
    ((const Download *)context)->on_progress((uint64_t)received, (uint64_t)total);
    return 0;
}

static void set_up(void *library, CURL *transfer, const Download *request, Text *body, char *message) {
    __typeof__(&curl_easy_setopt) set = CURL_CALL(library, curl_easy_setopt);
    set(transfer, CURLOPT_URL, request->address);
    set(transfer, CURLOPT_PROTOCOLS_STR, "http,https");
    set(transfer, CURLOPT_FOLLOWLOCATION, 1L);
    set(transfer, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTIONS);
    set(transfer, CURLOPT_USERAGENT, "thumbc/" THUMBC_VERSION);
    set(transfer, CURLOPT_ACCEPT_ENCODING, "");
    set(transfer, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    set(transfer, CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(transfer, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    set(transfer, CURLOPT_WRITEFUNCTION, receive);
    set(transfer, CURLOPT_WRITEDATA, body);
    set(transfer, CURLOPT_ERRORBUFFER, message);
    set(transfer, CURLOPT_NOPROGRESS, (long)!request->on_progress);
    set(transfer, CURLOPT_XFERINFOFUNCTION, advance);
    set(transfer, CURLOPT_XFERINFODATA, request);
    if (request->proxy) set(transfer, CURLOPT_PROXY, request->proxy);
    if (request->unproxied_hosts) set(transfer, CURLOPT_NOPROXY, request->unproxied_hosts);
    if (request->certificates_file) set(transfer, CURLOPT_CAINFO, request->certificates_file);
}

const char *download(const Download *request, int *status, Text *body) {
    void *library = dlopen("libcurl.so.4", RTLD_LAZY);
    if (!library) return format_text(body->arena, "%s", dlerror());
    CURL *transfer = CURL_CALL(library, curl_easy_init)();
    if (!transfer) out_of_memory();
    char message[CURL_ERROR_SIZE] = "";
    set_up(library, transfer, request, body, message);
    CURLcode outcome = CURL_CALL(library, curl_easy_perform)(transfer);
    long code = 0;
    CURL_CALL(library, curl_easy_getinfo)(transfer, CURLINFO_RESPONSE_CODE, &code);
    CURL_CALL(library, curl_easy_cleanup)(transfer);
    *status = (int)code;
    if (outcome == CURLE_OK) return NULL;
    if (outcome == CURLE_WRITE_ERROR)
        return format_text(body->arena, "it is larger than the limit of %d MB", MAX_FILE_MEGABYTES);
    return format_text(body->arena, "%s", *message ? message : CURL_CALL(library, curl_easy_strerror)(outcome));
}
