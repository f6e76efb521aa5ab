#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <utility>

namespace gestured {

/// A pool of something scarce that no user can empty for the others.
class UserQuota {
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
        Ticket(UserQuota& quota, uid_t user) : quota_(&quota), user_(user) {
            ++quota.taken_[user];
            ++quota.total_;
        }
        Ticket(Ticket&& other) noexcept
            : quota_(std::exchange(other.quota_, nullptr)), user_(other.user_) {}
        Ticket& operator=(Ticket other) noexcept {
            std::swap(quota_, other.quota_);
            std::swap(user_, other.user_);
            return *this;
        }
        ~Ticket() {
            if (quota_ == nullptr)
                return;
            --quota_->total_;
            if (const auto entry = quota_->taken_.find(user_); --entry->second == 0)
                quota_->taken_.erase(entry);
        }

    private:
        UserQuota* quota_;
        uid_t user_;
    };

    explicit UserQuota(Limits limits) : limits_(limits) {}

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
