#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <utility>

namespace gestured {

/// A pool of something scarce that no user can empty for the others.
class Share {
public:
    struct Limits {
        unsigned per_user;
        unsigned common;     ///< Once this many are taken, the rest are kept for users who have
        unsigned guaranteed; ///< fewer than this
        unsigned total;
    };

    /// One unit, given back when destroyed.
    class Ticket {
    public:
        Ticket(Share& share, uid_t user) : share_(&share), user_(user) {
            ++share.taken_[user];
            ++share.total_;
        }
        Ticket(Ticket&& other) noexcept
            : share_(std::exchange(other.share_, nullptr)), user_(other.user_) {}
        Ticket& operator=(Ticket other) noexcept {
            std::swap(share_, other.share_);
            std::swap(user_, other.user_);
            return *this;
        }
        ~Ticket() {
            if (share_ == nullptr)
                return;
            --share_->total_;
            if (const auto entry = share_->taken_.find(user_); --entry->second == 0)
                share_->taken_.erase(entry);
        }

    private:
        Share* share_;
        uid_t user_;
    };

    explicit Share(Limits limits) : limits_(limits) {}

    std::optional<Ticket> take(uid_t user) {
        const auto entry = taken_.find(user);
        const unsigned own = entry == taken_.end() ? 0 : entry->second;
        const unsigned pool = own < limits_.guaranteed ? limits_.total : limits_.common;
        if (own >= limits_.per_user || total_ >= pool)
            return std::nullopt;
        return Ticket(*this, user);
    }

private:
    Limits limits_;
    std::map<uid_t, unsigned> taken_;
    unsigned total_ = 0;
};

} // namespace gestured
