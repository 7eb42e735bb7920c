/* Whole messages over a stream socket. Each has its size in front. */
#include "os/message.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static bool send_all(int socket, const unsigned char *bytes, size_t size)
{
    for (ssize_t sent = 0; size; bytes += sent, size -= (size_t)sent)
        if ((sent = TEMP_FAILURE_RETRY(send(socket, bytes, size, MSG_NOSIGNAL))) < 0)
            return false;
    return true;
}

static bool receive_all(int socket, unsigned char *bytes, size_t size)
{
    for (ssize_t received = 0; size; bytes += received, size -= (size_t)received)
        if (!bytes || (received = TEMP_FAILURE_RETRY(recv(socket, bytes, size, 0))) <= 0)
            return false;
    return true;
}

bool tpi_send_message(int socket, const tpi_bytes *message)
{
    errno = ENOMEM;
    return !message->failed &&
           send_all(socket, (const unsigned char *)&message->size, sizeof message->size) &&
           send_all(socket, message->bytes, message->size);
}

bool tpi_receive_message(int socket, tpi_bytes *message)
{
    size_t size;
    message->size = 0;
    return receive_all(socket, (unsigned char *)&size, sizeof size) &&
           receive_all(socket, tpi_extend(message, size), size);
}
