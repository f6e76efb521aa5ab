#pragma once

#include "protocol/wire/stream.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <memory>
#include <span>

namespace gestured::client {

/// Reads a socket's packets in batches. A batch that is not full shows that the socket is empty,
/// which saves the system call that would only say so.
class PacketReader {
public:
    static constexpr std::size_t batch_size = 16;

    PacketReader() {
        for (std::size_t i = 0; i < batch_size; ++i) {
            vectors_[i] = {(*buffers_)[i].data(), max_packet_bytes};
            headers_[i].msg_hdr = {.msg_iov = &vectors_[i], .msg_iovlen = 1};
        }
    }
    PacketReader(const PacketReader&) = delete;
    PacketReader& operator=(const PacketReader&) = delete;

    /// Returns how many packets were waiting. The end of the stream is an empty packet.
    std::size_t read(int socket) {
        const int count = recvmmsg(socket, headers_.data(), batch_size, MSG_DONTWAIT, nullptr);
        if (count >= 0)
            return count;
        if (errno == EAGAIN || errno == EINTR)
            return 0;
        headers_[0].msg_len = 0;
        return 1;
    }

    std::span<const std::byte> packet(std::size_t index) const {
        return {(*buffers_)[index].data(), headers_[index].msg_len};
    }

private:
    using Buffers = std::array<std::array<std::byte, max_packet_bytes>, batch_size>;

    /// Left uninitialised, so that only the pages that packets reach take up memory.
    std::unique_ptr<Buffers> buffers_ = std::make_unique_for_overwrite<Buffers>();
    std::array<iovec, batch_size> vectors_{};
    std::array<mmsghdr, batch_size> headers_{};
};

} // namespace gestured::client
