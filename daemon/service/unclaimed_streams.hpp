#pragma once

#include "daemon/service/caller_lookup.hpp"
#include "daemon/service/user_quota.hpp"

namespace gestured {

/// Bounds the streams whose descriptors may still be in the broker.
///
/// dbus-daemon charges unread descriptors to their sender, and stops reading from it at 64. A new
/// stream holds a packet, so its descriptor has arrived, or is gone, once the socket is empty.
class UnclaimedStreams {
public:
    static constexpr long max_per_connection = 4;
    static constexpr UserQuota::Limits limits{
        .per_user = 32, .common = 32, .guaranteed = 4, .total = 48};

    /// Follows our end of a new stream, which need not stay open. Throws CallError past a limit.
    void add(const Call& call, int socket);

private:
    struct Stream {
        std::string sender;
        UserQuota::Ticket ticket;
        Fd socket;
        std::optional<IoWatch> watch;

        bool is_claimed() const;
    };

    UserQuota quota_{limits};
    std::list<Stream> streams_;
};

} // namespace gestured
