/* Whole messages over a stream socket. */
#ifndef TPI_OS_MESSAGE_H
#define TPI_OS_MESSAGE_H

#include "base/bytes.h"

/* False, with errno set, if the other end has gone, or memory has run out. */
bool tpi_send_message(int socket, const tpi_bytes *message);

/* Replaces what `message` holds. */
bool tpi_receive_message(int socket, tpi_bytes *message);

#endif
