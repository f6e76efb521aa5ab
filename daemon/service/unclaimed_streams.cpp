#include "daemon/service/unclaimed_streams.hpp"

#include "protocol/base/error.hpp"

#include <fcntl.h>
#include <linux/sockios.h>
#include <sys/ioctl.h>

#include <algorithm>

namespace gestured {

void UnclaimedStreams::add(const Call& call, int socket) {
    streams_.remove_if(std::mem_fn(&Stream::is_claimed));
    auto ticket = quota_.take(call.user);
    if (!ticket || std::ranges::count(streams_, call.sender, &Stream::sender) == max_per_connection)
        throw CallError(SD_BUS_ERROR_LIMITS_EXCEEDED,
                        fmt::format("Too many streams that nobody has read: a connection may have "
                                    "{}, a user {} and all together {}; read or close them",
                                    max_per_connection, limits.per_user, limits.total));

    Fd copy(check_errno(fcntl(socket, F_DUPFD_CLOEXEC, 0), "cannot create a stream"));
    const auto stream =
        streams_.emplace(streams_.end(), call.sender, std::move(*ticket), std::move(copy));
    // Each packet that is read gives an edge, and so does closing the far end.
    stream->watch.emplace(sd_bus_get_event(sd_bus_message_get_bus(call.message)),
                          stream->socket.get(), EPOLLOUT | EPOLLET, [this, stream] {
                              if (stream->is_claimed())
                                  streams_.erase(stream);
                          });
}

bool UnclaimedStreams::Stream::is_claimed() const {
    // The kernel still counts one byte of the last packet while it wakes us.
    int queued = 0;
    return ioctl(socket.get(), SIOCOUTQ, &queued) == 0 && queued <= 1;
}

} // namespace gestured
