#pragma once

#include "daemon/access/seats.hpp"
#include "protocol/model/status.hpp"

#include <gestured/options.hpp>

#include <vector>

namespace gestured {

/// Decides who may listen, to what, and when: the table in docs/access.md.
class AccessPolicy {
public:
    /// For the system bus; on a session bus everyone is the user, and is trusted. `on_change` is
    /// called when `obstacle` may have a new answer.
    void guard(sd_bus* system_bus, std::function<void()> on_change);

    void trust(std::vector<std::string> user_names) { trusted_users_ = std::move(user_names); }
    void forget_memberships() { known_users_.clear(); }

    /// Asks the user database, so that joining the group needs no new login.
    Access look_up(uid_t user);

    /// Why `user` may not ask for these options at all, with what to type.
    std::optional<std::string> refusal(uid_t user, const Options& options);

    /// Why `user` may not hear a device on `seat` now, if there is a reason.
    Suspension obstacle(uid_t user, bool wants_positions, const std::string& seat);

private:
    std::optional<Seats> seats_;
    std::vector<std::string> trusted_users_;
    std::map<uid_t, Access> known_users_;
};

} // namespace gestured
